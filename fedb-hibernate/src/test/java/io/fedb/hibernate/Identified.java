package io.fedb.hibernate;

import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;

@MappedSuperclass
class Identified {
    @Id
    long id;
}
