package io.fedb.server.collection;

import io.fedb.enclave.Sweeper;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A partition as a collection finds it. While two surveys of it are equal, nothing new in it can be freed.
 *
 * @param from the first slot that may be freed
 * @param tables those that hold its FIDs; partitions with the same ones are marked together
 * @param changes PostgreSQL's counts, which lag. A change that they miss now shows in a later survey.
 */
record Survey(int partition, long from, long nextSlot, String tables, String changes) {
    private static final String TABLES = """
            SELECT domain_name, string_agg(relation::text, ' ' ORDER BY relation), md5(string_agg(concat_ws(' ',
                pg_relation_filenode(relation), column_name, pg_stat_get_tuples_updated(relation),
                pg_stat_get_tuples_deleted(relation)), ' ' ORDER BY relation, column_name))
            FROM fedb.holders(?::name[]) GROUP BY domain_name
            """;

    static List<Survey> of(Queries database, Sweeper sweeper, long from) throws SQLException {
        List<Sweeper.Partition> partitions =
                sweeper.partitions().stream().filter(each -> each.values() > 0).toList();
        Object domains = partitions.stream().map(each -> Mark.domain(each.id())).toArray(String[]::new);
        Map<String, List<String>> held = new HashMap<>();
        database.list(TABLES, row -> List.of(row.getString(1), row.getString(2), row.getString(3)), domains)
                .forEach(row -> held.put(row.get(0), row));
        List<Survey> surveys = new ArrayList<>();
        for (Sweeper.Partition partition : partitions) {
            List<String> row = held.getOrDefault(Mark.domain(partition.id()), List.of("", "", ""));
            surveys.add(new Survey(partition.id(), from, partition.nextSlot(), row.get(1), row.get(2)));
        }
        return surveys;
    }
}
