package io.fedb.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement in which each {@code ?{literal}} is run both as that literal and as a parameter of the same value. */
record Template(String text) {
    private static final Pattern VALUE = Pattern.compile("\\?\\{([^}]*)}");
    private static final Lazy<Connection> EVALUATOR =
            new Lazy<>(() -> Sql.connect(Shared.postgres().url("postgres")));
    private static final Map<String, Object> VALUES = new HashMap<>();

    enum Form {
        LITERALS,
        PARAMETERS
    }

    /** Reads a file under {@code statements/}. A statement starts at the margin and may go on in indented lines. */
    static List<Template> load(String name) throws IOException {
        try (InputStream in = Template.class.getResourceAsStream("/statements/" + name)) {
            return new String(in.readAllBytes(), UTF_8)
                    .replaceAll("\n +", " ")
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("--"))
                    .map(Template::new)
                    .toList();
        }
    }

    /** The Java value that an application would bind in place of a literal. PostgreSQL works it out. */
    static synchronized Object valueOf(String literal) throws SQLException {
        if (!VALUES.containsKey(literal)) {
            try (Statement statement = EVALUATOR.get().createStatement();
                    ResultSet result = statement.executeQuery("SELECT " + literal)) {
                result.next();
                VALUES.put(literal, read(result));
            }
        }
        return VALUES.get(literal);
    }

    List<Form> forms() {
        return VALUE.matcher(text).find() ? List.of(Form.values()) : List.of(Form.LITERALS);
    }

    void run(Session session, Form form) throws SQLException {
        Matcher values = VALUE.matcher(text);
        if (form == Form.LITERALS) {
            session.run(values.replaceAll("$1"));
            return;
        }
        List<Object> parameters = new ArrayList<>();
        while (values.find()) {
            parameters.add(valueOf(values.group(1)));
        }
        session.run(values.replaceAll("?"), parameters.toArray());
    }

    /** Runs each form in turn. */
    void run(Session session) throws SQLException {
        for (Form form : forms()) {
            run(session, form);
        }
    }

    @Override
    public String toString() {
        return text;
    }

    private static Object read(ResultSet result) throws SQLException {
        if (result.getObject(1) instanceof Array array) {
            String type = array.getBaseTypeName();
            Object[] elements = (Object[]) array.getArray();
            return (Sql.Setter) (statement, index) ->
                    statement.setArray(index, statement.getConnection().createArrayOf(type, elements));
        }
        return switch (result.getMetaData().getColumnTypeName(1)) {
            case "int2" -> result.getObject(1, Short.class);
            case "date" -> result.getObject(1, LocalDate.class);
            case "time" -> result.getObject(1, LocalTime.class);
            case "timestamp" -> result.getObject(1, LocalDateTime.class);
            case "timestamptz" -> result.getObject(1, OffsetDateTime.class);
            default -> result.getObject(1);
        };
    }
}
