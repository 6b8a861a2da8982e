package dev.millrace.testkit;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.TransactionalSink;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Steps whose behaviour a test gives as a lambda, and short ways to wire them. */
public final class Steps {
    private static final Map<String, Object> BEHAVIOURS = new ConcurrentHashMap<>();

    private Steps() {}

    public interface Behaviour {
        void handle(FlowFile file, Output out) throws Exception;
    }

    public record Settings(
            @Property("Behaviour") String key,
            @Property("Purity") @Default("PURE") String purity) {}

    public record Scripted(Settings settings) implements Processor {
        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS, Route.FAILURE);
        }

        @Override
        public Purity purity() {
            return Purity.valueOf(settings.purity());
        }

        @Override
        public void process(List<FlowFile> batch, Output out) throws IOException {
            try {
                for (FlowFile file : batch) ((Behaviour) BEHAVIOURS.get(settings.key())).handle(file, out);
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new IOException(e);
            }
        }
    }

    /** Counts up to a limit, a few numbers a poll, and remembers what it was told. */
    public static final class Counter {
        final List<Integer> acknowledged = new CopyOnWriteArrayList<>();
        final AtomicInteger rewinds = new AtomicInteger();
        final AtomicInteger pauses = new AtomicInteger();
        final List<String> transactions = new CopyOnWriteArrayList<>();
        final int perPoll;
        volatile int limit;
        final AtomicInteger next = new AtomicInteger();
        volatile boolean callerWaits;

        Counter(int limit, int perPoll) {
            this.limit = limit;
            this.perPoll = perPoll;
        }
    }

    public record Counting(Settings settings) implements Source<List<Integer>> {
        Counter counter() {
            return (Counter) BEHAVIOURS.get(settings.key());
        }

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public List<Integer> poll(Output out) {
            Counter counter = counter();
            var taken = IntStream.range(
                            counter.next.get(), Math.min(counter.limit, counter.next.get() + counter.perPoll))
                    .boxed()
                    .toList();
            counter.next.addAndGet(taken.size());
            taken.forEach(number -> out.send(Route.SUCCESS, out.create(Content.of(number.toString()))));
            return taken.isEmpty() ? null : taken;
        }

        @Override
        public void acknowledge(List<List<Integer>> polls) {
            polls.forEach(counter().acknowledged::addAll);
        }

        @Override
        public void rewind(List<List<Integer>> polls, Throwable cause) {
            counter().next.set(polls.getFirst().getFirst());
            counter().rewinds.incrementAndGet();
        }

        @Override
        public void pause() {
            counter().pauses.incrementAndGet();
        }

        @Override
        public boolean callerWaits() {
            return counter().callerWaits;
        }
    }

    /** Writes to the counter's list of transactions, but only on commit; every seventh commit fails. */
    public static final class Committing implements TransactionalSink<FlowFile> {
        private final List<String> open = new ArrayList<>();
        private int commits;

        @Override
        public Set<Route> routes() {
            return Set.of();
        }

        @Override
        public FlowFile prepare(FlowFile file) {
            return file;
        }

        @Override
        public void write(List<FlowFile> batch, Output out) {
            batch.forEach(file -> open.add(Samples.text(file)));
            batch.forEach(out::drop);
        }

        @Override
        public Optional<String> obstacle(Source<?> source) {
            return Optional.empty();
        }

        @Override
        public Transaction join(Source<?> source, List<? extends TransactionalSink<?>> members) {
            return new Transaction() {
                @Override
                public void commit(List<?> polls) {
                    if (++commits % 7 == 0) throw new OutageException("The commit was refused");
                    ((Counting) source).counter().transactions.addAll(open);
                    open.clear();
                }

                @Override
                public void abort() {
                    open.clear();
                }

                @Override
                public void close() {}
            };
        }
    }

    static ProcessorSpec pure(String name, Behaviour behaviour) {
        return scripted(name, "Scripted", behaviour).terminating("success", "failure");
    }

    static ProcessorSpec effect(String name, Behaviour behaviour) {
        return pure(name, behaviour).with("Purity", "EFFECT");
    }

    static ProcessorSpec ordered(String name, Behaviour behaviour) {
        return pure(name, behaviour).with("Purity", "ORDERED");
    }

    static ProcessorSpec pass(String name) {
        return pure(name, (file, out) -> out.send(Route.SUCCESS, file));
    }

    static ProcessorSpec source(String name, Counter counter) {
        return scripted(name, "Counting", counter);
    }

    /** The elements, each connected to the next by "success"; a connection's id is "from>to". */
    static Group chain(String name, Element... elements) {
        Group group = Group.of(name, elements);
        for (int i = 1; i < elements.length; i++) group = group.with(link(elements[i - 1], elements[i]));
        return group;
    }

    static Connection link(Element from, Element to) {
        String fromId = from instanceof Group inner ? inner.name() + " out" : from.id();
        String toId = to instanceof Group inner ? inner.name() + " in" : to.id();
        return from instanceof ProcessorSpec ? link(fromId, toId, "success") : link(fromId, toId);
    }

    static Connection link(String from, String to, String... routes) {
        Connection plain = Connection.of(from, to, routes);
        return new Connection(
                Header.named(from + ">" + to),
                plain.from(),
                plain.to(),
                plain.routes(),
                plain.options(),
                List.of(),
                List.of());
    }

    /** in, the steps, out. */
    static Group between(Element... steps) {
        return ported("Test", "", steps);
    }

    /** A group to put in a chain. */
    static Group inner(String name, Element... steps) {
        return ported(name, name + " ", steps);
    }

    static TestFlow flow(Group root) {
        return TestFlow.of(root)
                .withComponents(Scripted.class, Counting.class, Committing.class, ApiShapesTest.Join.class);
    }

    static List<FlowFile> numbers(int count) {
        return texts(count).stream()
                .map(text -> Samples.textFile(text, "filename", "file" + text))
                .toList();
    }

    static List<String> texts(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    private static Group ported(String name, String prefix, Element... steps) {
        var all = new ArrayList<Element>(List.of(steps));
        all.addFirst(Port.input(prefix + "in"));
        all.addLast(Port.output(prefix + "out"));
        return chain(name, all.toArray(Element[]::new));
    }

    private static ProcessorSpec scripted(String name, String type, Object behaviour) {
        String key = UUID.randomUUID().toString();
        BEHAVIOURS.put(key, behaviour);
        return ProcessorSpec.of(name, type).with("Behaviour", key).with(ProcessorSpec.YIELD, "5 millis");
    }
}
