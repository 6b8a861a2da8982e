package dev.millrace.cluster;

import dev.millrace.api.Bytes;
import dev.millrace.api.OutageException;
import dev.millrace.api.SharedMap;
import dev.millrace.engine.cluster.SharedTable;
import dev.millrace.engine.cluster.Term;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Encoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The shared maps of a cluster. The primary owns them, as part of its state, and other nodes ask it. */
final class SharedMaps {
    private static final String CALL = "shared map";
    private static final int GET = 0;
    private static final int SWAP = 1;
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Calls calls;
    private volatile @Nullable Owned owned;

    private record Owned(Term term, Map<String, SharedTable> tables) {}

    SharedMaps(Calls calls) {
        this.calls = calls;
        calls.handle(CALL, this::answer);
    }

    void setTerm(@Nullable Term term) {
        owned = term == null ? null : new Owned(term, new ConcurrentHashMap<>());
    }

    SharedMap named(String name) {
        return new SharedMap() {
            @Override
            public Map<String, String> get(Collection<String> keys) {
                Decoder in = askOwner(new Encoder(256).text(name).tag(GET).texts(List.copyOf(keys)));
                var found = new HashMap<String, String>();
                while (in.hasMore()) found.put(in.text(), in.text());
                return found;
            }

            @Override
            public List<@Nullable String> swap(List<Swap> swaps, int capacity, Eviction eviction) {
                Encoder question =
                        new Encoder(256).text(name).tag(SWAP).count(capacity).text(eviction.name());
                for (Swap swap : swaps) {
                    SharedTable.requireFits(swap);
                    question.text(swap.key())
                            .tag(swap.conditional() ? 1 : 0)
                            .optionalText(swap.expected())
                            .optionalText(swap.value());
                }
                Decoder in = askOwner(question);
                var found = new ArrayList<@Nullable String>();
                while (in.hasMore()) found.add(in.optionalText());
                return found;
            }
        };
    }

    private Decoder askOwner(Encoder question) {
        Bytes own = answer(question.written());
        if (own != null) return new Decoder(own);
        List<Calls.Answer> answers = calls.ask(null, CALL, question.written(), heard -> !heard.isEmpty(), PATIENCE);
        if (answers.isEmpty())
            throw new OutageException("The cluster's primary node, which keeps the cache, does not answer.");
        String failure = answers.getFirst().failure();
        if (failure != null) throw new OutageException(failure);
        return new Decoder(answers.getFirst().body());
    }

    private @Nullable Bytes answer(Bytes question) {
        Owned now = owned;
        if (now == null || !now.term().isHeld()) return null;
        var in = new Decoder(question);
        Term term = now.term();
        SharedTable table = now.tables()
                .computeIfAbsent(
                        in.text(),
                        name -> new SharedTable(name, term::state, changes -> term.commit(changes, List.of())));
        var out = new Encoder(256);
        if (in.tag() == GET) {
            table.get(in.texts()).forEach((key, value) -> out.text(key).text(value));
        } else {
            int capacity = in.size();
            var eviction = SharedMap.Eviction.valueOf(in.text());
            var swaps = new ArrayList<SharedMap.Swap>();
            while (in.hasMore())
                swaps.add(new SharedMap.Swap(in.text(), in.tag() == 1, in.optionalText(), in.optionalText()));
            table.swap(swaps, capacity, eviction).forEach(out::optionalText);
        }
        return out.written();
    }
}
