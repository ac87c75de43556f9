package io.fedb.hibernate;

import java.util.Collection;
import org.hibernate.HibernateException;
import org.jspecify.annotations.Nullable;

/** Stops start-up because a {@link Confidential} attribute would not be protected. */
public final class ConfidentialityException extends HibernateException {
    private static final long serialVersionUID = 1;

    private final String problem;
    private final String fix;

    ConfidentialityException(String problem, String fix, @Nullable Throwable cause) {
        super(problem + "\n" + fix, cause);
        this.problem = problem;
        this.fix = fix;
    }

    /** What is wrong, naming each attribute and column. */
    public String problem() {
        return problem;
    }

    /** The statement, setting or mapping to change. */
    public String fix() {
        return fix;
    }

    static String list(String heading, Collection<String> lines) {
        return heading + "\n    " + String.join("\n    ", lines);
    }
}
