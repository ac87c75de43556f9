package io.fedb.samples.tracks;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** No write takes a content type that another site's form could send. */
@RestController
class TracksController {
    record NewZone(
            @NotNull @Valid Position centre,
            @Min(50) @Max(5_000) int radius) {}

    record Protected(long points) {}

    private final Tracks tracks;
    private final DatabaseView database;

    TracksController(Tracks tracks, DatabaseView database) {
        this.tracks = tracks;
        this.database = database;
    }

    @GetMapping("/accounts")
    List<Tracks.Overview> accounts() {
        return tracks.accounts();
    }

    @PostMapping(path = "/accounts/{id}/tracks", consumes = "application/gpx+xml")
    @ResponseStatus(HttpStatus.CREATED)
    List<Track> importGpx(@PathVariable long id, InputStream file) throws IOException, GpxException {
        return tracks.add(id, GpxReader.read(file));
    }

    @PostMapping(path = "/accounts/{id}/zones", consumes = "application/json")
    @ResponseStatus(HttpStatus.CREATED)
    Protected addZone(@PathVariable long id, @Valid @RequestBody NewZone zone) {
        return new Protected(tracks.addZone(id, zone.centre(), zone.radius()));
    }

    @GetMapping("/tracks/{id}/points")
    List<Tracks.Point> asTheOwnerSeesIt(@PathVariable long id) {
        return tracks.points(id);
    }

    @GetMapping("/tracks/{id}/stored")
    DatabaseView.Stored asTheDatabaseSeesIt(@PathVariable long id) {
        return database.read(id);
    }

    @ExceptionHandler
    ProblemDetail badFile(GpxException e) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, e.getMessage());
    }

    @ExceptionHandler
    ProblemDetail badZone(MethodArgumentNotValidException e) {
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.BAD_REQUEST,
                e.getFieldErrors().stream()
                        .map(error -> error.getField() + " " + error.getDefaultMessage())
                        .sorted()
                        .collect(Collectors.joining("; ")));
    }
}
