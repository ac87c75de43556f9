package io.fedb.server.collection;

import io.fedb.enclave.Sweeper;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A partition as a collection finds it. While two surveys of it are equal, nothing new in it can be freed.
 *
 * @param sparedBelow the first slot that may be freed
 * @param tables those that hold its FIDs; partitions with the same ones are marked together
 * @param changes PostgreSQL's counts, which lag. A change that they miss now shows in a later survey.
 */
record Survey(int partition, long sparedBelow, long nextSlot, String tables, String changes) {
    private static final String TABLES = """
            SELECT substr(domain_name, 2)::int, string_agg(relation::text, ' ' ORDER BY relation), md5(string_agg(concat_ws(' ',
                pg_relation_filenode(relation), column_name, pg_stat_get_tuples_updated(relation),
                pg_stat_get_tuples_deleted(relation)), ' ' ORDER BY relation, column_name))
            FROM fedb.holders(ARRAY(
                SELECT typname FROM pg_type WHERE typnamespace = 'fedb'::regnamespace AND typname ~ '^p[0-9]{1,5}$'))
            GROUP BY domain_name
            """;

    /** Those that have values or tables. */
    static List<Survey> of(Queries database, Sweeper sweeper, Origin origin) throws SQLException {
        long spared = origin.sparedBelow();
        Map<Integer, Survey> surveys = new TreeMap<>();
        database.list(
                        TABLES,
                        row -> new Survey(
                                row.getInt(1), spared, origin.restoredBelow(), row.getString(2), row.getString(3)))
                .forEach(survey -> surveys.put(survey.partition(), survey));
        for (Sweeper.Partition stored : sweeper.partitions()) {
            Survey held = surveys.get(stored.id());
            if (held != null) {
                surveys.put(
                        stored.id(), new Survey(stored.id(), spared, stored.nextSlot(), held.tables(), held.changes()));
            } else if (stored.values() > 0) {
                surveys.put(stored.id(), new Survey(stored.id(), spared, stored.nextSlot(), "", ""));
            }
        }
        return List.copyOf(surveys.values());
    }
}
