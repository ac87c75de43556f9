package io.fedb.samples.tracks;

import io.fedb.hibernate.ConfidentialityRule;
import org.springframework.stereotype.Component;

/** The zones are reached through the entity, so a session loads them once and not for each point. */
@Component
class InsidePrivacyZone implements ConfidentialityRule<Waypoint> {
    @Override
    public boolean isConfidential(Waypoint point) {
        Position position = point.getFix().position();
        return point.getTrack().getOwner().getZones().stream().anyMatch(zone -> zone.covers(position));
    }
}
