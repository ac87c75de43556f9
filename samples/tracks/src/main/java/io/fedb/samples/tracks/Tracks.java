package io.fedb.samples.tracks;

import io.fedb.hibernate.Reprotection;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.server.ResponseStatusException;

/**
 * Stores tracks and zones. An import and a new zone each lock their account first. Otherwise an import that had read the old
 * zones could commit public points after the new zone had looked for them.
 */
@Service
@Transactional
public class Tracks {
    public record Overview(long id, String name, List<PrivacyZone> zones, List<Track> tracks) {}

    /** It is confidential if its owner's zones cover it. */
    public record Point(int segment, Fix fix, boolean confidential) {}

    private final EntityManager entities;
    private final Reprotection reprotection;
    private final InsidePrivacyZone rule;

    Tracks(EntityManager entities, Reprotection reprotection, InsidePrivacyZone rule) {
        this.entities = entities;
        this.reprotection = reprotection;
        this.rule = rule;
    }

    public long openAccount(String name) {
        Account account = new Account(name);
        entities.persist(account);
        return account.getId();
    }

    public List<Track> add(long accountId, List<Recording> recordings) {
        Account owner = lock(accountId);
        List<Track> tracks = new ArrayList<>();
        for (Recording recording : recordings) {
            Track track = new Track(owner, recording.name(), recording.startedAt());
            entities.persist(track);
            int ordinal = 0;
            for (int segment = 0; segment < recording.segments().size(); segment++) {
                for (Fix fix : recording.segments().get(segment)) {
                    entities.persist(new Waypoint(track, ordinal++, segment, fix));
                }
            }
            tracks.add(track);
        }
        return tracks;
    }

    /** Returns how many stored points it made confidential. They and the zone commit together. */
    public long addZone(long accountId, Position centre, int radius) {
        Account owner = lock(accountId);
        entities.persist(new PrivacyZone(owner, centre, radius));
        return reprotection.protect(Waypoint.class, "track.owner = ?1", owner);
    }

    @Transactional(readOnly = true)
    public List<Overview> accounts() {
        return entities.createQuery("from Account order by id", Account.class).getResultList().stream()
                .map(account -> new Overview(
                        account.getId(), account.getName(), List.copyOf(account.getZones()), tracksOf(account)))
                .toList();
    }

    @Transactional(readOnly = true)
    public List<Point> points(long trackId) {
        return entities
                .createQuery("from Waypoint where track = ?1 order by ordinal", Waypoint.class)
                .setParameter(1, found(entities.find(Track.class, trackId), "track"))
                .getResultList()
                .stream()
                .map(point -> new Point(point.getSegment(), point.getFix(), rule.isConfidential(point)))
                .toList();
    }

    private List<Track> tracksOf(Account owner) {
        return entities.createQuery("from Track where owner = ?1 order by startedAt, id", Track.class)
                .setParameter(1, owner)
                .getResultList();
    }

    private Account lock(long accountId) {
        return found(entities.find(Account.class, accountId, LockModeType.PESSIMISTIC_WRITE), "account");
    }

    private static <T> T found(@Nullable T entity, String kind) {
        if (entity == null) {
            throw noSuch(kind);
        }
        return entity;
    }

    static ResponseStatusException noSuch(String kind) {
        return new ResponseStatusException(HttpStatus.NOT_FOUND, "No such " + kind);
    }
}
