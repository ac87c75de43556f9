package io.fedb.samples.tracks;

import io.fedb.hibernate.Confidential;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.SequenceGenerator;
import jakarta.persistence.Table;

@Entity
@Table(indexes = @Index(columnList = "track_id, ordinal"))
public class Waypoint {
    @Id
    @GeneratedValue
    @SequenceGenerator(allocationSize = 500)
    private long id;

    @ManyToOne(fetch = FetchType.LAZY, optional = false)
    private Track track;

    private int ordinal;

    /** A new segment begins where recording was paused. */
    private int segment;

    @Confidential(when = InsidePrivacyZone.class)
    private Fix fix;

    @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
    protected Waypoint() {}

    Waypoint(Track track, int ordinal, int segment, Fix fix) {
        this.track = track;
        this.ordinal = ordinal;
        this.segment = segment;
        this.fix = fix;
    }

    public long getId() {
        return id;
    }

    Track getTrack() {
        return track;
    }

    public int getOrdinal() {
        return ordinal;
    }

    public int getSegment() {
        return segment;
    }

    public Fix getFix() {
        return fix;
    }
}
