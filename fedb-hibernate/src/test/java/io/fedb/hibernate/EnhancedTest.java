package io.fedb.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.hibernate.Hibernate;
import org.hibernate.bytecode.enhance.spi.DefaultEnhancementContext;
import org.hibernate.bytecode.internal.bytebuddy.BytecodeProviderImpl;
import org.junit.jupiter.api.Test;

/** Rules on a bytecode-enhanced entity, whose attributes load one by one. */
class EnhancedTest extends OneFactory {
    /** Only named here, so that nothing loads the class before it is enhanced. */
    private static final Class<? extends Diary> TYPE = enhance("EnhancedDiary");

    interface Diary {
        void setId(long id);

        boolean isSensitive();

        void setSensitive(boolean sensitive);

        void setText(String text);
    }

    static class WhenSensitive implements ConfidentialityRule<Diary> {
        @Override
        public boolean isConfidential(Diary diary) {
            return diary.isSensitive();
        }
    }

    EnhancedTest() {
        super(TYPE);
    }

    @Test
    void protectsAnAttributeThatIsNotLoaded() throws Exception {
        add(1, false, "open");
        assertThat(stored(1)).containsExactly("open true");
        change(1, diary -> {
            diary.setSensitive(true);
            assertThat(Hibernate.isPropertyInitialized(diary, "text")).isFalse();
        });
        assertThat(stored(1)).containsExactly("open false");
    }

    @Test
    void theRuleLoadsWhatItReads() throws Exception {
        add(2, true, "secret");
        change(2, diary -> {
            diary.setText("another secret");
            assertThat(Hibernate.isPropertyInitialized(diary, "sensitive")).isFalse();
        });
        assertThat(stored(2)).containsExactly("another secret false");
        change(2, diary -> {
            diary.setSensitive(false);
            diary.setText("open");
        });
        assertThat(stored(2)).containsExactly("open true");
    }

    private void add(long id, boolean sensitive, String text) throws ReflectiveOperationException {
        Diary diary = TYPE.getDeclaredConstructor().newInstance();
        diary.setId(id);
        diary.setSensitive(sensitive);
        diary.setText(text);
        persist(diary);
    }

    private void change(long id, Consumer<Diary> change) {
        factory.inTransaction(session -> change.accept(session.getReference(TYPE, id)));
    }

    private List<String> stored(long id) throws SQLException {
        return Databases.run(
                fedb.embeddedUrl(), "SELECT text || ' ' || fedb.is_public(text) FROM diary WHERE id = " + id);
    }

    private static Class<? extends Diary> enhance(String name) {
        try (InputStream original = EnhancedTest.class.getResourceAsStream(name + ".class")) {
            byte[] enhanced = new BytecodeProviderImpl()
                    .getEnhancer(new DefaultEnhancementContext())
                    .enhance(EnhancedTest.class.getPackageName() + "." + name, original.readAllBytes());
            return MethodHandles.lookup().defineClass(enhanced).asSubclass(Diary.class);
        } catch (IOException | IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
