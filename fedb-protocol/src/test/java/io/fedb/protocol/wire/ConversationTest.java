package io.fedb.protocol.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.protocol.FedbException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ConversationTest {
    private static final Frontend.Parse PARSE = new Frontend.Parse("", "SELECT 1", List.of());
    private static final Frontend.Execute EXECUTE = new Frontend.Execute("", 0);

    private final Buffer toDatabase = new Buffer();
    private final Buffer toClient = new Buffer();
    private final Conversation conversation = new Conversation(toDatabase, toClient);

    @Test
    void aLocalAnswerKeepsItsPlace() {
        conversation.send(PARSE);
        conversation.then(() -> Backend.writeEmpty(toClient, Backend.BIND_COMPLETE));
        conversation.send(EXECUTE);
        conversation.sync();
        receive("1NDCZ");
        assertThat(types(toClient)).isEqualTo("12NDCZ");
        assertThat(conversation.isQuiet()).isTrue();
    }

    @Test
    void anErrorSkipsEverythingUpToTheSync() {
        AtomicBoolean abandoned = new AtomicBoolean();
        conversation.send(PARSE);
        conversation.then(() -> false, () -> abandoned.set(true));
        conversation.send(EXECUTE);
        conversation.sync();
        conversation.send(PARSE);
        receive("EZ1");
        assertThat(types(toClient)).isEqualTo("EZ1");
        assertThat(abandoned).isTrue();
    }

    @Test
    void requestsAfterAnErrorAreNotSentUntilASync() {
        conversation.send(PARSE);
        receive("E");
        conversation.send(EXECUTE);
        conversation.sync();
        conversation.send(EXECUTE);
        assertThat(types(toDatabase)).isEqualTo("PSE");
    }

    @Test
    void aRefusalTakesThePlaceOfTheErrorThatAbortsTheTransaction() {
        conversation.fail(FedbException.unsupported("no"));
        conversation.sync();
        receive("EZ");
        assertThat(types(toDatabase)).isEqualTo("PS");
        assertThat(ErrorResponse.read(toClient.poll()).sqlState()).isEqualTo("0A000");
    }

    @Test
    void copyInSwallowsTheSyncBehindItsExecute() {
        conversation.send(EXECUTE);
        conversation.sync();
        receive("G");
        conversation.sync();
        receive("EZ");
        assertThat(conversation.isQuiet()).isTrue();
    }

    @Test
    void aReplyToNothingIsAViolation() {
        assertThatThrownBy(() -> receive("C")).hasMessageContaining("unexpected");
    }

    private void receive(String types) {
        for (int i = 0; i < types.length(); i++) {
            Buffer one = new Buffer();
            one.begin(types.charAt(i)).int8(0).end();
            assertThat(conversation.catchUp()).isTrue();
            conversation.receive(one.poll());
            conversation.catchUp();
        }
    }

    private static String types(Buffer buffer) {
        StringBuilder types = new StringBuilder();
        for (Message message; (message = buffer.poll()) != null; ) {
            types.append(message.type());
        }
        return types.toString();
    }
}
