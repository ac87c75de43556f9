package io.fedb.hibernate;

import java.util.List;
import java.util.Map;
import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.engine.spi.Status;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.AbstractCollectionEvent;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.PostCollectionRecreateEvent;
import org.hibernate.event.spi.PostCollectionRecreateEventListener;
import org.hibernate.event.spi.PostCollectionRemoveEvent;
import org.hibernate.event.spi.PostCollectionRemoveEventListener;
import org.hibernate.event.spi.PostCollectionUpdateEvent;
import org.hibernate.event.spi.PostCollectionUpdateEventListener;
import org.jspecify.annotations.Nullable;

/** Asks an entity's rules when one of its collections has changed, for which Hibernate need not update the entity. */
final class CollectionChanges
        implements PostCollectionRecreateEventListener,
                PostCollectionUpdateEventListener,
                PostCollectionRemoveEventListener {
    private final Map<Object, RuledEntity> byPersister;

    private CollectionChanges(Map<Object, RuledEntity> byPersister) {
        this.byPersister = byPersister;
    }

    static void listen(SessionFactoryImplementor factory, Map<Object, RuledEntity> byPersister) {
        CollectionChanges changes = new CollectionChanges(byPersister);
        EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
        listeners.appendListeners(EventType.POST_COLLECTION_RECREATE, changes);
        listeners.appendListeners(EventType.POST_COLLECTION_UPDATE, changes);
        listeners.appendListeners(EventType.POST_COLLECTION_REMOVE, changes);
    }

    @Override
    public void onPostRecreateCollection(PostCollectionRecreateEvent event) {
        // Every insert has this event. One that empties a collection comes with a removal.
        if (sessionOf(event) != null && !event.getCollection().empty()) {
            protectOwner(event);
        }
    }

    @Override
    public void onPostUpdateCollection(PostCollectionUpdateEvent event) {
        protectOwner(event);
    }

    @Override
    public void onPostRemoveCollection(PostCollectionRemoveEvent event) {
        protectOwner(event);
    }

    private void protectOwner(AbstractCollectionEvent event) {
        SharedSessionContractImplementor session = sessionOf(event);
        Object owner = event.getAffectedOwnerOrNull();
        if (session == null || owner == null) {
            return;
        }
        EntityEntry entry = session.getPersistenceContextInternal().getEntry(owner);
        if (entry == null || entry.getStatus() == Status.DELETED || entry.getStatus() == Status.GONE) {
            return;
        }
        RuledEntity type = byPersister.get(entry.getPersister());
        if (type != null) {
            for (RuledColumns group : type.confidentialInWrite(owner, session)) {
                group.protect(List.of(entry.getId()), session);
            }
        }
    }

    /** Null for a stateless session, which writes collections only together with their entity. */
    private static @Nullable SharedSessionContractImplementor sessionOf(AbstractCollectionEvent event) {
        try {
            return event.getSession();
        } catch (NullPointerException e) {
            // Hibernate 7.4 says so in no other way.
            return null;
        }
    }
}
