package io.fedb.samples.tracks;

import io.fedb.hibernate.Confidential;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Its name may give a place away, and its start when nobody is at home, so both are always confidential. */
@Entity
public class Track {
    static final int MAX_NAME_LENGTH = 200;

    @Id
    @GeneratedValue
    private long id;

    @ManyToOne(fetch = FetchType.LAZY, optional = false)
    private Account owner;

    @Confidential
    @Column(nullable = false, length = MAX_NAME_LENGTH)
    private String name;

    @Confidential
    private @Nullable Instant startedAt;

    @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
    protected Track() {}

    Track(Account owner, String name, @Nullable Instant startedAt) {
        this.owner = owner;
        this.name = name;
        this.startedAt = startedAt;
    }

    public long getId() {
        return id;
    }

    Account getOwner() {
        return owner;
    }

    public String getName() {
        return name;
    }

    public @Nullable Instant getStartedAt() {
        return startedAt;
    }
}
