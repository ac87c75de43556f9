package io.fedb.sql.plan;

import io.fedb.protocol.plan.Fragment;
import io.fedb.protocol.plan.StepSql;
import java.util.ArrayList;
import java.util.List;

/** SQL being put together from text and the places where the server puts values. Pieces are set apart by spaces. */
final class SqlText {
    private final List<Fragment> fragments = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    static SqlText of(String sql) {
        return new SqlText().add(sql);
    }

    static SqlText join(String separator, List<SqlText> items) {
        SqlText joined = new SqlText();
        for (int i = 0; i < items.size(); i++) {
            joined.add(i == 0 ? "" : separator).add(items.get(i));
        }
        return joined;
    }

    SqlText add(String sql) {
        if (!sql.isEmpty()) {
            text.append(text.isEmpty() ? "" : " ").append(sql);
        }
        return this;
    }

    SqlText add(Fragment fragment) {
        if (fragment instanceof Fragment.Text piece) {
            return add(piece.sql());
        }
        if (!text.isEmpty()) {
            fragments.add(new Fragment.Text(text.toString()));
            text.setLength(0);
        }
        fragments.add(fragment);
        return this;
    }

    SqlText add(SqlText other) {
        other.fragments().forEach(this::add);
        return this;
    }

    SqlText parenthesised() {
        return of("(").add(this).add(")");
    }

    List<Fragment> fragments() {
        List<Fragment> all = new ArrayList<>(fragments);
        if (!text.isEmpty()) {
            all.add(new Fragment.Text(text.toString()));
        }
        return List.copyOf(all);
    }

    /** The SQL with its parameters numbered, and a harmless condition in place of each probe. */
    StepSql render() {
        return StepSql.of(fragments(), (probe, parameters) -> ' ' + probe.column() + " IS NOT NULL ");
    }
}
