package io.fedb.samples.tracks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpxReaderTest {
    private static final String FILE = """
            <?xml version="1.0" encoding="UTF-8"?>
            <gpx version="1.1" creator="test" xmlns="http://www.topografix.com/GPX/1/1">
            <trk><name>Café loop</name><trkseg>
            <trkpt lat="44.5" lon="-30.25"><ele>100</ele><time>2024-05-06T06:30:00Z</time></trkpt>
            <trkpt lat="44.6" lon="-30.25"/>
            </trkseg><trkseg>
            <trkpt lat="-90" lon="-180"><time>2024-05-06T06:30:01.5Z</time></trkpt>
            </trkseg></trk>
            </gpx>
            """;
    private static final List<Recording> EXPECTED = List.of(new Recording(
            "Café loop",
            Instant.parse("2024-05-06T06:30:00Z"),
            List.of(
                    List.of(new Fix(44.5, -30.25, 100.0, 0L), new Fix(44.6, -30.25, null, null)),
                    List.of(new Fix(-90, -180, null, 1_500L)))));

    @Test
    void readsAFileHoweverItIsSaved() throws Exception {
        assertThat(read(FILE)).isEqualTo(EXPECTED);
        assertThat(read("\uFEFF" + FILE.replace("\n", "\r\n\r\n"))).isEqualTo(EXPECTED);
        assertThat(read(FILE.replace("UTF-8", "UTF-16").getBytes(UTF_16))).isEqualTo(EXPECTED);
        assertThat(read(FILE.replace("UTF-8", "ISO-8859-1").getBytes(ISO_8859_1)))
                .isEqualTo(EXPECTED);
        assertThat(read(FILE.replace("1.1", "1.0").replace("1/1", "1/0"))).isEqualTo(EXPECTED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <ele>100</ele> | <ele> +1e2 </ele><speed>3</speed><x:ele xmlns:x="urn:x">7</x:ele>
            <trk>          | <?style x?><!-- remark --><wpt lat="1" lon="2"><name>other</name></wpt><trk/><trk>
            Café loop      | <![CDATA[Café]]> <!-- remark -->loop
            06:30:00Z      | 08:30:00+02:00
            06:30:00Z      | 06:30:00
            lon="-180"     | lon="180"
            "-30.25"/>     | "-30.25"><ele/><time></time><extensions><a><ele>1</ele></a></extensions></trkpt>
            """)
    void readsWhatDevicesWrite(String usual, String other) throws Exception {
        assertThat(FILE).contains(usual);
        assertThat(read(FILE.replace(usual, other))).isEqualTo(EXPECTED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <ele>100   | <ele>12,5        | Line 4: ele is "12,5"
            lat="44.6" | lat="91"         | Line 5: lat is "91"
            lat="44.6" | lat="NaN"        | Line 5: lat is "NaN"
            lat="44.6" | Lat="44.6"       | Line 5: a point has no lat
            2024-05-06 | 2024-13-06       | Line 4: time is "2024-13-06T06:30:00Z"
            trkseg     | TrkSeg           | Line 4: a point must be
            gpx        | kml              | this is not GPX
            trkpt      | rtept            | no track points
            </gpx>     | ''               | not well-formed XML. Line
            </gpx>     | </gpx><gpx/>     | not well-formed XML. Line 9
            """)
    void saysWhatIsWrong(String right, String wrong, String message) {
        assertRefused(FILE.replace(right, wrong), message);
    }

    @Test
    void readsNoEntity(@TempDir Path folder) throws Exception {
        Path other = Files.writeString(folder.resolve("other.txt"), "from another file");
        assertRefused(
                FILE.replace("<gpx ", "<!DOCTYPE gpx [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><gpx ")
                        .replace("Café", "&e;"),
                "no DOCTYPE");
    }

    @Test
    void hasLimits() throws Exception {
        assertRefused(FILE.replace("</gpx>", "<trk/>".repeat(GpxFilter.MAX_PARTS)), "10000 tracks and segments");
        assertRefused(FILE.replace("<trk>", "<a xmlns:b='c'>".repeat(500_000)), "more than 100 namespaces");
        assertThat(read(FILE.replace("<ele>100</ele>", "<a xmlns='b'/><ele xmlns:c='d'>100</ele>".repeat(200))))
                .isEqualTo(EXPECTED);
        assertRefused("", "not well-formed");
        assertRefused(FILE + " ".repeat(GpxReader.MAX_MEGABYTES << 20), "larger than 16 MB");
        assertRefused(FILE.replace("Café", "a".repeat(200)), "more than 200 characters");
        assertRefused(
                FILE.replace("</trkseg></trk>", "<trkpt lat='1' lon='2'/>".repeat(GpxFilter.MAX_POINTS)),
                "more than 100000 points");
        assertThat(read(FILE.replace("<trk>", "<a>".repeat(50) + "</a>".repeat(50) + "<trk>")))
                .isEqualTo(EXPECTED);
    }

    private static void assertRefused(String file, String message) {
        assertThatThrownBy(() -> read(file)).isInstanceOf(GpxException.class).hasMessageContaining(message);
    }

    private static List<Recording> read(String file) throws Exception {
        return read(file.getBytes(UTF_8));
    }

    private static List<Recording> read(byte[] file) throws Exception {
        return GpxReader.read(new ByteArrayInputStream(file));
    }
}
