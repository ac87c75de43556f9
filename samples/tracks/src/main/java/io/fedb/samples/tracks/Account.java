package io.fedb.samples.tracks;

import io.fedb.hibernate.Confidential;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import java.util.ArrayList;
import java.util.List;

@Entity
public class Account {
    @Id
    @GeneratedValue
    private long id;

    @Confidential
    @Column(nullable = false)
    private String name;

    @OneToMany(mappedBy = "owner")
    @OrderBy("id")
    private List<PrivacyZone> zones = new ArrayList<>();

    @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
    protected Account() {}

    Account(String name) {
        this.name = name;
    }

    public long getId() {
        return id;
    }

    public String getName() {
        return name;
    }

    public List<PrivacyZone> getZones() {
        return zones;
    }
}
