package io.fedb.samples.tracks;

import io.jenetics.jpx.GPX;
import io.jenetics.jpx.Length;
import io.jenetics.jpx.TrackSegment;
import io.jenetics.jpx.WayPoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.xml.transform.stream.StreamSource;

/** Reads the tracks of a GPX 1.0 or 1.1 file, with JPX. */
public final class GpxReader {
    static final int MAX_MEGABYTES = 16;

    private GpxReader() {}

    public static List<Recording> read(InputStream file) throws IOException, GpxException {
        byte[] bytes = file.readNBytes((MAX_MEGABYTES << 20) + 1);
        if (bytes.length > MAX_MEGABYTES << 20) {
            throw new GpxException("The file is larger than " + MAX_MEGABYTES + " MB.");
        }
        GPX gpx = GPX.Reader.DEFAULT.read(new StreamSource(new StringReader(GpxFilter.tracksIn(bytes))));
        List<Recording> recordings = gpx.tracks()
                .map(GpxReader::recording)
                .filter(recording -> !recording.segments().isEmpty())
                .toList();
        if (recordings.isEmpty()) {
            throw new GpxException(
                    "The file has no track points (<trkpt>). Routes and single waypoints are not imported.");
        }
        return recordings;
    }

    private static Recording recording(io.jenetics.jpx.Track track) {
        Instant start = null;
        Instant previous = null;
        List<List<Fix>> segments = new ArrayList<>();
        for (TrackSegment segment : track.getSegments()) {
            List<Fix> fixes = new ArrayList<>();
            for (WayPoint point : segment.getPoints()) {
                Instant time = point.getTime().orElse(null);
                Long millis = null;
                if (time != null) {
                    start = start == null ? time : start;
                    millis = previous == null ? 0 : time.toEpochMilli() - previous.toEpochMilli();
                    previous = time;
                }
                fixes.add(new Fix(
                        point.getLatitude().toDegrees(),
                        point.getLongitude().toDegrees(),
                        point.getElevation().map(Length::doubleValue).orElse(null),
                        millis));
            }
            if (!fixes.isEmpty()) {
                segments.add(fixes);
            }
        }
        return new Recording(track.getName().filter(name -> !name.isBlank()).orElse("Unnamed track"), start, segments);
    }
}
