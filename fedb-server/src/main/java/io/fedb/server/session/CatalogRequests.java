package io.fedb.server.session;

import static java.util.stream.Collectors.joining;

import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import io.fedb.server.store.Instance;
import java.util.List;

/** A driver's requests for a lease on the catalog, and to store a new one. */
final class CatalogRequests {
    private static final PreparedStatements.Sql STORE_CATALOG = new PreparedStatements.Sql(
            "SELECT fedb.store_catalog($1, $2, $3, $4), fedb.allow_collection()",
            List.of(Type.BIGINT.oid(), Type.BIGINT.oid(), Type.BYTEA.oid(), Type.TEXT.oid()));

    private final Instance instance;
    private final PlanRunner runner;
    private final Buffer toClient;
    private final Waiting waiting;
    private boolean storing;

    CatalogRequests(Instance instance, PlanRunner runner, Waiting waiting) {
        this.instance = instance;
        this.runner = runner;
        this.toClient = runner.toClient();
        this.waiting = waiting;
    }

    /** Whether the client's next message must wait. */
    boolean isHolding() {
        return storing;
    }

    void lease(Extension.LeaseRequest request) {
        runner.tellHeight(0);
        waiting.await(instance.catalog().grant(request), lease -> lease.write(toClient));
    }

    void store(Extension.StoreCatalog store) {
        storing = true;
        List<Value> values = List.of(
                Value.bigint(instance.epoch()),
                Value.bigint(store.version()),
                Value.binary(store.sealed()),
                Value.text(store.changed().stream().map(String::valueOf).collect(joining(",", "{", "}"))));
        runner.statements().run(STORE_CATALOG, values, new Conversation.Handler() {
            @Override
            public void reply(Message message) {
                if (message.type() == Backend.COMMAND_COMPLETE) {
                    waiting.await(instance.catalog().announce(store.driver()), announced -> {
                        storing = false;
                        Backend.writeCommandComplete(toClient, "STORE CATALOG");
                    });
                }
            }

            @Override
            public void abandon() {
                storing = false;
            }
        });
        runner.conversation().flush();
    }
}
