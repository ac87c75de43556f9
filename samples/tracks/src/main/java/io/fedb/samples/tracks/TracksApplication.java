package io.fedb.samples.tracks;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class TracksApplication {
    public static void main(String[] args) {
        SpringApplication.run(TracksApplication.class, args);
    }
}
