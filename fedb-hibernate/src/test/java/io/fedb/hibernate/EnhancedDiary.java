package io.fedb.hibernate;

import jakarta.persistence.Basic;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import org.hibernate.annotations.LazyGroup;

/** {@link EnhancedTest} enhances this class, so no other may name it. */
@Entity(name = "Diary")
class EnhancedDiary implements EnhancedTest.Diary {
    @Id
    long id;

    @Basic(fetch = FetchType.LAZY)
    @LazyGroup("sensitive")
    boolean sensitive;

    @Basic(fetch = FetchType.LAZY)
    @Confidential(when = EnhancedTest.WhenSensitive.class)
    String text;

    @Override
    public void setId(long id) {
        this.id = id;
    }

    @Override
    public boolean isSensitive() {
        return sensitive;
    }

    @Override
    public void setSensitive(boolean sensitive) {
        this.sensitive = sensitive;
    }

    @Override
    public void setText(String text) {
        this.text = text;
    }
}
