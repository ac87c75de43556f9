package io.fedb.jdbc.liquibase;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import liquibase.change.core.LoadDataChange;
import liquibase.database.Database;
import liquibase.datatype.DataTypeFactory;
import liquibase.datatype.DatabaseDataType;
import liquibase.datatype.LiquibaseDataType;
import org.jspecify.annotations.Nullable;

/**
 * The type {@code CONFIDENTIAL type}: whatever Liquibase makes of the type, and then the word. The word comes first because
 * Liquibase chooses a class by the first word; {@link ConfidentialGenerator} puts it there.
 */
public final class ConfidentialType extends LiquibaseDataType {
    private static final String WORD = "CONFIDENTIAL";
    private static final Pattern MARKED = Pattern.compile(
            "(?:\\s*confidential\\s+)?(?<type>[^']*?[^'\\s])\\s*(?<=[\\s)])confidential\\b(?<rest>.*)"
                    + "|\\s*confidential\\s+(?<alone>\\S.*)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private @Nullable String type;
    private String rest = "";

    public ConfidentialType() {
        super(WORD, 0, 2);
    }

    static boolean isMarked(@Nullable String definition) {
        return definition != null && MARKED.matcher(definition).matches();
    }

    /** The spelling for which Liquibase chooses this class. */
    static String leading(String marked) {
        return marked.strip().regionMatches(true, 0, WORD + " ", 0, WORD.length() + 1) ? marked : WORD + " " + marked;
    }

    static ConfidentialType of(String marked) {
        ConfidentialType type = new ConfidentialType();
        type.finishInitialization(marked);
        return type;
    }

    @Override
    public void finishInitialization(String definition) {
        super.finishInitialization(definition);
        Matcher marked = MARKED.matcher(definition);
        if (marked.matches()) {
            type = marked.group(marked.group("alone") == null ? "type" : "alone")
                    .strip();
            rest = marked.group("alone") == null ? marked.group("rest") : "";
        }
    }

    @Override
    public DatabaseDataType toDatabaseDataType(Database database) {
        // The word alone is the name of one of the application's own types.
        return type == null
                ? super.toDatabaseDataType(database)
                : new DatabaseDataType(plain(database).toDatabaseDataType(database) + " " + WORD + rest);
    }

    @Override
    public @Nullable String objectToSql(@Nullable Object value, Database database) {
        return plain(database).objectToSql(value, database);
    }

    @Override
    public LoadDataChange.LOAD_DATA_TYPE getLoadTypeName() {
        return plain(null).getLoadTypeName();
    }

    LiquibaseDataType plain(@Nullable Database database) {
        return DataTypeFactory.getInstance().fromDescription(type == null ? "text" : type, database);
    }
}
