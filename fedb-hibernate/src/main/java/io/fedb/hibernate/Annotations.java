package io.fedb.hibernate;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All the {@link Confidential} annotations that cover a value: on its field, on its getter, and on the embedded attributes
 * around it. The value is public only if every one of their rules allows it.
 *
 * @param member the innermost annotated field or getter, for messages
 */
record Annotations(String member, Set<Class<?>> rules) {
    static Annotations on(Member member) {
        Confidential annotation = ((AnnotatedElement) member).getAnnotation(Confidential.class);
        return new Annotations(AnnotatedMembers.name(member), Set.of(annotation.when()));
    }

    Annotations and(@Nullable Annotations others) {
        if (others == null) {
            return this;
        }
        Set<Class<?>> all = new LinkedHashSet<>(rules);
        all.addAll(others.rules);
        return new Annotations(member, all);
    }

    boolean allowPublic() {
        return !rules.contains(ConfidentialityRule.Always.class);
    }
}
