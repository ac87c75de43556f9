package io.fedb.repositories;

import jakarta.persistence.LockModeType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Slice;
import org.springframework.data.domain.Sort;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface People extends JpaRepository<Person, Long>, JpaSpecificationExecutor<Person> {
    interface Named {
        String getName();
    }

    record Pay(String name, BigDecimal salary) {}

    Optional<Person> findByEmail(String email);

    List<Person> findByName(String name);

    List<Person> findByNameNot(String name);

    List<Person> findByNameAndEmailAllIgnoreCase(String name, String email);

    List<Person> findByEmailContaining(String part);

    List<Person> findByNameStartingWithOrEmailEndingWithIgnoreCase(String start, String end);

    List<Person> findByEmailNotLike(String pattern);

    List<Person> findByEmailIn(Collection<String> emails);

    List<Person> findByNameNotInIgnoreCase(Collection<String> names);

    List<Person> findBySalaryBetween(BigDecimal low, BigDecimal high);

    List<Person> findByTeamAndSalaryGreaterThanEqual(String team, BigDecimal least);

    List<Person> findBySalary(BigDecimal salary);

    List<Person> findByBornAfterAndSmokerTrue(LocalDate day);

    List<Person> findByReview(YearMonth review);

    List<Person> findByStatusIn(Collection<Person.Status> states);

    List<Person> findByBadge(UUID badge);

    List<Person> findDistinctByNameOrderByEmailDesc(String name);

    Optional<Person> findFirstBySalaryNotNullOrderBySalaryDesc();

    List<Named> findDistinctNamesByEmailLikeOrderByName(String pattern);

    List<Pay> findPayByEmail(String email);

    Stream<Person> streamByNameOrderByEmail(String name);

    long countByName(String name);

    boolean existsByEmail(String email);

    @Transactional
    long deleteByName(String name);

    Page<Person> findPageByEmailContaining(String part, Pageable page);

    Slice<Person> findSliceByName(String name, Pageable page);

    Window<Person> findWindowByEmailLike(String pattern, ScrollPosition position, Sort sort, Limit limit);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<Person> findLockedByEmail(String email);

    @Query("""
            select p from Person p
            where (:name is null or p.name = :name) and (:least is null or p.salary >= :least)""")
    Page<Person> search(String name, BigDecimal least, Pageable page);

    @Query("select p from Person p where lower(p.email) like %:part%")
    List<Person> withEmailPart(String part, Sort sort);

    @Query(
            value = "SELECT * FROM person p WHERE p.salary > :least",
            countQuery = "SELECT count(*) FROM person WHERE salary > :least",
            nativeQuery = true)
    Page<Person> paidOver(BigDecimal least, Pageable page);

    @Transactional
    @Modifying
    @Query("update Person p set p.salary = p.salary * :factor where p.name = :name")
    int raise(String name, BigDecimal factor);
}
