package io.fedb.samples.tracks;

import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/**
 * Copies out of a GPX file the elements that the application stores, and checks their values.
 *
 * <p>JPX is not given the file itself. It would resolve external entities, stop at a vendor's element, read the elevation
 * {@code 12,5} as 125, and name no line in its errors.
 */
final class GpxFilter {
    static final int MAX_POINTS = 100_000;
    static final int MAX_PARTS = 10_000;
    /** The parser searches all that are in scope for each element. */
    private static final int MAX_NAMESPACES = 100;

    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,20}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,2})?");
    private static final Map<String, Set<String>> CHILDREN = Map.of(
            "gpx", Set.of("trk"),
            "trk", Set.of("name", "trkseg"),
            "trkseg", Set.of("trkpt"),
            "trkpt", Set.of("ele", "time"));

    private final XMLStreamReader in;
    private final XMLStreamWriter out;
    private int points;
    private int parts;
    private int namespaces;

    private GpxFilter(XMLStreamReader in, XMLStreamWriter out) {
        this.in = in;
        this.out = out;
    }

    static String tracksIn(byte[] file) throws GpxException {
        XMLInputFactory readers = XMLInputFactory.newDefaultFactory();
        readers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        readers.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        StringWriter text = new StringWriter();
        try {
            new GpxFilter(
                            readers.createXMLStreamReader(new ByteArrayInputStream(file)),
                            XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
                    .copyDocument();
        } catch (XMLStreamException e) {
            throw new GpxException("The file is not well-formed XML. "
                    + String.valueOf(e.getMessage())
                            .replaceFirst("(?s)ParseError at \\[row,col]:\\[(\\d+),\\d+].*?Message: ", "Line $1: "));
        }
        return text.toString();
    }

    private void copyDocument() throws XMLStreamException, GpxException {
        while (next() != XMLStreamConstants.START_ELEMENT) {
            if (in.getEventType() == XMLStreamConstants.DTD) {
                throw problem("a GPX file has no DOCTYPE, and none is read");
            }
        }
        if (!in.getLocalName().equals("gpx")) {
            throw problem("this is not GPX, which begins with <gpx> and not with <" + in.getLocalName() + ">");
        }
        copyElement();
        while (in.hasNext()) {
            in.next();
        }
        out.flush();
    }

    private void copyElement() throws XMLStreamException, GpxException {
        String element = in.getLocalName();
        out.writeStartElement(element);
        switch (element) {
            case "gpx" -> {
                out.writeAttribute("version", "1.1");
                out.writeAttribute("creator", "tracks");
            }
            case "trk", "trkseg" -> {
                if (++parts > MAX_PARTS) {
                    throw problem("the file has more than " + MAX_PARTS + " tracks and segments");
                }
            }
            case "trkpt" -> {
                if (++points > MAX_POINTS) {
                    throw problem("the file has more than " + MAX_POINTS + " points");
                }
                out.writeAttribute("lat", number("lat", in.getAttributeValue(null, "lat"), 90));
                // JPX takes the date line only from the west.
                String longitude = number("lon", in.getAttributeValue(null, "lon"), 180);
                out.writeAttribute("lon", longitude.equals("180.0") ? "-180" : longitude);
            }
            case "name" -> out.writeCharacters(name(in.getElementText().strip()));
            case "ele" -> out.writeCharacters(elevation(in.getElementText().strip()));
            case "time" -> out.writeCharacters(time(in.getElementText().strip()));
            default -> {}
        }
        if (CHILDREN.containsKey(element)) {
            copyChildren(CHILDREN.get(element));
        }
        out.writeEndElement();
    }

    private void copyChildren(Set<String> wanted) throws XMLStreamException, GpxException {
        String namespace = in.getName().getNamespaceURI();
        int skipping = 0;
        while (next() != XMLStreamConstants.END_ELEMENT || skipping-- > 0) {
            if (!in.isStartElement()) {
                continue;
            }
            boolean isGpx = in.getName().getNamespaceURI().equals(namespace);
            if (skipping == 0 && isGpx && wanted.contains(in.getLocalName())) {
                copyElement();
            } else if (in.getLocalName().equalsIgnoreCase("trkpt")) {
                throw problem("a point must be a <trkpt> directly inside <trk><trkseg>");
            } else {
                skipping++;
            }
        }
    }

    private int next() throws XMLStreamException, GpxException {
        if (in.isEndElement()) {
            namespaces -= in.getNamespaceCount();
        }
        if (in.next() == XMLStreamConstants.START_ELEMENT) {
            namespaces += in.getNamespaceCount();
        }
        if (namespaces > MAX_NAMESPACES) {
            throw problem("more than " + MAX_NAMESPACES + " namespaces are declared at once");
        }
        return in.getEventType();
    }

    private String name(String name) throws GpxException {
        if (name.codePointCount(0, name.length()) > Track.MAX_NAME_LENGTH) {
            throw problem("a track's name has more than " + Track.MAX_NAME_LENGTH + " characters");
        }
        return name.replaceAll("\\p{Cntrl}", " ");
    }

    private String elevation(String text) throws GpxException {
        return text.isEmpty() ? text : number("ele", text, 100_000);
    }

    private String number(String name, @Nullable String text, int limit) throws GpxException {
        if (text == null) {
            throw problem("a point has no " + name);
        }
        double value = NUMBER.matcher(text.strip()).matches() ? Double.parseDouble(text) : Double.NaN;
        if (!(Math.abs(value) <= limit)) {
            throw problem("%s is %s, but must be a number like 12.5, from -%d to %d"
                    .formatted(name, quote(text), limit, limit));
        }
        return BigDecimal.valueOf(value).toPlainString();
    }

    /** GPX's times are in UTC unless they say otherwise. */
    private String time(String text) throws GpxException {
        if (text.isEmpty()) {
            return text;
        }
        try {
            var parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from);
            OffsetDateTime time =
                    parsed instanceof LocalDateTime local ? local.atOffset(ZoneOffset.UTC) : (OffsetDateTime) parsed;
            if (time.getYear() > 0 && time.getYear() < 9999) {
                return time.toInstant().toString();
            }
        } catch (DateTimeException e) {
            // Reported below, like a year that is out of range.
        }
        throw problem("time is " + quote(text) + ", but must be like 2024-05-31T07:30:00Z");
    }

    private static String quote(String text) {
        return "\"" + (text.length() > 40 ? text.substring(0, 40) + "..." : text) + "\"";
    }

    private GpxException problem(String what) {
        return new GpxException("Line " + in.getLocation().getLineNumber() + ": " + what + ".");
    }
}
