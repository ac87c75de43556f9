package io.fedb.hibernate;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds {@link Confidential} by reflection. Hibernate's own binders see only the members that it maps, so they would
 * miss an annotation on a getter under field access, or on a transient field.
 */
final class AnnotatedMembers {
    private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu})(.*)");

    private AnnotatedMembers() {}

    /** The annotated members of a class, its superclasses and its interfaces. */
    static Set<Member> of(@Nullable Class<?> type) {
        Set<Member> members = new LinkedHashSet<>();
        if (type != null) {
            Stream.<AccessibleObject[]>of(type.getDeclaredFields(), type.getDeclaredMethods())
                    .flatMap(Arrays::stream)
                    .filter(member -> member.isAnnotationPresent(Confidential.class))
                    .forEach(member -> members.add((Member) member));
            members.addAll(of(type.getSuperclass()));
            for (Class<?> implemented : type.getInterfaces()) {
                members.addAll(of(implemented));
            }
        }
        return members;
    }

    /** The annotated members of a value that is stored whole, as JSON or by a converter, and of all that it holds. */
    static Set<Member> within(Type type) {
        Set<Class<?>> classes = new HashSet<>();
        collectClasses(type, classes);
        Set<Member> members = new LinkedHashSet<>();
        classes.forEach(held -> members.addAll(of(held)));
        return members;
    }

    static boolean declares(Member member, String attribute) {
        if (Modifier.isStatic(member.getModifiers())) {
            return false;
        }
        if (member instanceof Method method) {
            if (method.getParameterCount() > 0) {
                return false;
            }
            Matcher getter = GETTER.matcher(method.getName());
            if (getter.matches() && !method.getDeclaringClass().isRecord()) {
                char initial = getter.group(1).charAt(0);
                // JavaBeans reads getSSN as SSN, and getURL as URL.
                return List.of(initial + getter.group(2), Character.toLowerCase(initial) + getter.group(2))
                        .contains(attribute);
            }
        }
        return member.getName().equals(attribute);
    }

    static String name(Member member) {
        return member.getDeclaringClass().getSimpleName() + "." + member.getName();
    }

    private static void collectClasses(@Nullable Type type, Set<Class<?>> classes) {
        if (type instanceof ParameterizedType parameterized) {
            collectClasses(parameterized.getRawType(), classes);
            for (Type argument : parameterized.getActualTypeArguments()) {
                collectClasses(argument, classes);
            }
        } else if (type instanceof Class<?> array && array.isArray()) {
            collectClasses(array.getComponentType(), classes);
        } else if (type instanceof Class<?> held && held.getClassLoader() != null && classes.add(held)) {
            collectClasses(held.getGenericSuperclass(), classes);
            for (Field field : held.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    collectClasses(field.getGenericType(), classes);
                }
            }
        }
    }
}
