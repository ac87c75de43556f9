package io.fedb.samples.tracks;

import io.fedb.hibernate.Confidential;
import jakarta.persistence.AttributeOverride;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.security.SecureRandom;
import java.util.Random;

/**
 * A circle in which its owner's points are confidential.
 *
 * <p>Three points on the edge of a gap give away its centre. So what is hidden is the <em>cover</em>: a circle of twice the
 * radius, around a point drawn once and evenly from the zone. Fitting it shows only that the place is within one radius.
 */
@Entity
public class PrivacyZone {
    private static final Random RANDOM = new SecureRandom();

    @Id
    @GeneratedValue
    private long id;

    @SuppressWarnings("UnusedVariable") // Account.zones is mapped by it.
    @ManyToOne(fetch = FetchType.LAZY, optional = false)
    private Account owner;

    @Confidential
    private Position centre;

    @Confidential
    private int radius;

    @Confidential
    @AttributeOverride(name = "latitude", column = @Column(name = "cover_latitude"))
    @AttributeOverride(name = "longitude", column = @Column(name = "cover_longitude"))
    private Position coverCentre;

    @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
    protected PrivacyZone() {}

    /** @param radius in metres */
    PrivacyZone(Account owner, Position centre, int radius) {
        this.owner = owner;
        this.centre = centre;
        this.radius = radius;
        coverCentre = centre.moved(radius * Math.sqrt(RANDOM.nextDouble()), RANDOM.nextDouble(2 * Math.PI));
    }

    boolean covers(Position position) {
        return coverCentre.metresTo(position) <= getCoverRadius();
    }

    public long getId() {
        return id;
    }

    public Position getCentre() {
        return centre;
    }

    public int getRadius() {
        return radius;
    }

    public Position getCoverCentre() {
        return coverCentre;
    }

    public int getCoverRadius() {
        return 2 * radius;
    }
}
