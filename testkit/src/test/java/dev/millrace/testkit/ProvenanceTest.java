package dev.millrace.testkit;

import static dev.millrace.testkit.Steps.between;
import static dev.millrace.testkit.Steps.chain;
import static dev.millrace.testkit.Steps.flow;
import static dev.millrace.testkit.Steps.link;
import static dev.millrace.testkit.Steps.numbers;
import static dev.millrace.testkit.Steps.pass;
import static dev.millrace.testkit.Steps.pure;
import static dev.millrace.testkit.Steps.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.Lineage;
import dev.millrace.engine.provenance.Passage;
import dev.millrace.engine.provenance.ProvenanceIndex;
import dev.millrace.engine.provenance.Query;
import dev.millrace.flow.model.Port;
import dev.millrace.rig.Damage;
import dev.millrace.testkit.Steps.Counter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** Searches and retraces the events of real runs, and holds the answers to what the steps saw. */
class ProvenanceTest {
    /** What a step sent, by the step's name and the FlowFile's content, which is unique. */
    final Map<String, Map<String, String>> sent = new ConcurrentHashMap<>();

    @Test
    void findsEveryEventOfAFlowFileThatInheritedTheAttribute() throws IOException {
        var split = pure("Split", (file, out) -> {
            out.send(Route.FAILURE, file.with("colour", "original"));
            for (int i = 0; i < 40; i++) {
                String text = Samples.text(file) + "." + i;
                send("Split", file.child(Content.of(text)).with(AttributeNames.of("part"), (Object) (long) i), out);
            }
        });
        var paint = pure("Paint", (file, out) -> {
            var dice = new Random(Samples.text(file).hashCode());
            FlowFile padded = file.with("padding", "x".repeat(150) + dice.nextLong());
            send(
                    "Paint",
                    switch (dice.nextInt(3)) {
                        case 0 -> padded.with("colour", null);
                        case 1 -> padded.with("colour", "c" + dice.nextInt(3));
                        default -> padded;
                    },
                    out);
        });
        var last = pure("Last", (file, out) -> send("Last", file, out));
        try (var flow = flow(between(split, paint, last)).start("Last")) {
            for (int batch = 0; batch < 30; batch++) {
                // Those that waited in the queue come out long after their attributes were set.
                if (batch == 20) flow.await("the queue", () -> flow.queued("Paint>Last") == 20 * 10 * 40);
                if (batch == 20) flow.start();
                for (int i = 0; i < 10; i++) {
                    flow.feed("in", Samples.textFile(batch + "." + i, "filename", "f" + batch, "colour", "c" + i % 5));
                }
            }
            ProvenanceIndex index = flow.finish().engine().provenance();
            for (var wanted : List.of(
                    Map.entry("filename", "f0"),
                    Map.entry("filename", "f19"),
                    Map.entry("colour", "c1"),
                    Map.entry("colour", "c4"),
                    Map.entry("part", "7"),
                    Map.entry("part", "07"),
                    Map.entry("colour", "original"))) {
                for (String step : List.of("Paint", "Last")) {
                    Query query =
                            Query.latest(150).withComponent(step).withAttribute(wanted.getKey(), wanted.getValue());
                    assertThat(all(index, query).stream()
                                    .map(event -> event.flowFile().toString()))
                            .as("%s at %s", wanted, step)
                            .containsExactlyInAnyOrderElementsOf(sent.entrySet().stream()
                                    .filter(entry -> entry.getKey().startsWith(step))
                                    .map(Map.Entry::getValue)
                                    .filter(attributes -> wanted.getValue().equals(attributes.get(wanted.getKey())))
                                    .map(attributes -> attributes.get("uuid"))
                                    .toList());
                }
            }
            for (Event event : index.search(
                            Query.latest(20).withComponent("Last").withAttribute("part", "3"))
                    .events()) {
                var attributes = new HashMap<>(
                        index.passage(event.id()).orElseThrow().after().attributes());
                attributes.put("uuid", event.flowFile().toString());
                assertThat(sent.values()).contains(attributes);
            }
        }
    }

    @Test
    void showsAFlowFileBeforeAndAfterAStepAndItsCloneAsItLeft() throws IOException {
        var change = pure(
                "A",
                (file, out) -> out.send(
                        Route.SUCCESS,
                        file.with("state", "new").with("gone", null).withContent(Content.of("after"))));
        var group = between(change).with(Port.output("copy"), link("A", "copy", "success"));
        try (var flow = flow(group)
                .start()
                .feed("in", Samples.textFile("before", "state", "old", "gone", "soon"))
                .finish()) {
            ProvenanceIndex index = flow.engine().provenance();
            List<Event> events = index.search(Query.latest(9).withComponent("A").withAttribute("state", "new"))
                    .events();
            assertThat(events).hasSize(2);
            for (Event event : events) {
                Passage passage = index.passage(event.id()).orElseThrow();
                assertThat(passage.before().attributes())
                        .containsEntry("state", "old")
                        .containsEntry("gone", "soon");
                assertThat(passage.before().content().text()).isEqualTo("before");
                assertThat(passage.after().attributes())
                        .containsEntry("state", "new")
                        .doesNotContainKey("gone");
                assertThat(passage.after().content().text()).isEqualTo("after");
                assertThat(passage.arrival().componentId()).isEqualTo("in");
                assertThat(passage.complete()).isTrue();
            }
        }
    }

    @Test
    void findsAFlowFileByItsUuidAndByTheNameThatItWasGivenForIt() throws IOException {
        try (var flow = flow(chain("Test", source("Count", new Counter(50, 7)), pass("A"), Port.output("out")))
                .start()
                .finish()) {
            String uuid = flow.at("out").get(23).attribute("uuid");
            ProvenanceIndex index = flow.engine().provenance();
            for (Query query : List.of(
                    Query.latest(9).withFlowFile(uuid.toUpperCase(Locale.ROOT)),
                    Query.latest(9).withAttribute("uuid", uuid),
                    Query.latest(9).withAttribute("filename", uuid))) {
                assertThat(index.search(query).events())
                        .extracting(Event::componentId)
                        .containsExactly("out", "A", "Count");
            }
            assertThat(index.search(Query.latest(9)
                                    .withFlowFile(UUID.randomUUID().toString()))
                            .events())
                    .isEmpty();
            assertThat(index.search(Query.latest(99).withKinds(Event.Kind.DROP)).events())
                    .hasSize(50);
        }
    }

    @Test
    void cutsALargeFanOutShortAndSaysByHowMuch() throws IOException {
        var split = pure("Split", (file, out) -> {
            for (int i = 0; i < 500; i++) out.send(Route.SUCCESS, file.child(Content.of("part" + i)));
            out.drop(file);
        });
        try (var flow = flow(between(split)).start().feed("in", numbers(2)).finish()) {
            ProvenanceIndex index = flow.engine().provenance();
            Event first =
                    index.search(Query.latest(1).withComponent("in")).events().getFirst();
            Lineage whole = index.lineage(first.id()).orElseThrow();
            assertThat(whole.events()).hasSize(2 + 20 * 2);
            assertThat(whole.omitted()).extracting(Lineage.Omission::children).containsExactly(480L);

            Event last =
                    index.search(Query.latest(1).withComponent("out")).events().getFirst();
            Lineage ofChild = index.lineage(last.id()).orElseThrow();
            assertThat(ofChild.events()).extracting(Event::componentId).containsExactly("in", "Split", "Split", "out");
            assertThat(ofChild.links())
                    .hasSize(3)
                    .filteredOn(link -> link.from().equals(first.id()))
                    .hasSize(2);
        }
    }

    @Test
    void rebuildsADamagedIndexAndReportsADamagedOrDeletedLog() throws IOException {
        try (var flow = flow(between(pass("A")))) {
            for (int run = 0; run < 3; run++)
                flow.start().feed("in", numbers(3)).finish();
            Query query = Query.latest(99).withComponent("A").withAttribute("filename", "file1");
            assertThat(flow.engine().provenance().search(query).events()).hasSize(3);
            flow.stop();
            Path folder = flow.dataFolder().resolve("provenance");
            byte[] index = Files.readAllBytes(folder.resolve("1.index"));
            index[index.length - 1] ^= 1;
            Files.write(folder.resolve("1.index"), index);
            ProvenanceIndex.Page page = flow.start().engine().provenance().search(query);
            assertThat(page.events()).hasSize(3);
            assertThat(page.gaps()).isEmpty();

            flow.stop();
            Files.delete(folder.resolve("1.events"));
            Files.write(folder.resolve("2.events"), Arrays.copyOf(Files.readAllBytes(folder.resolve("2.events")), 20));
            page = flow.start().engine().provenance().search(query);
            assertThat(page.events()).hasSize(1);
            assertThat(page.gaps())
                    .extracting(Event::detail)
                    .containsExactly(
                            "The file 2.events cannot be read from byte 8",
                            "Older events were deleted, by the limits of size and age");
        }
    }

    @Test
    void damageChangesNoEventAndLosesNoneUnnoticed() throws IOException {
        var random = new Random(1);
        try (var flow = flow(between(pass("A"), pass("B")))) {
            for (int run = 0; run < 2; run++)
                flow.start().feed("in", numbers(5)).finish();
            List<String> written = retraced(flow.engine().provenance());
            flow.stop();
            Path folder = flow.dataFolder().resolve("provenance");
            Path log = folder.resolve("1.events");
            Path index = folder.resolve("1.index");
            var whole = Map.of(log, Files.readAllBytes(log), index, Files.readAllBytes(index));
            for (int round = 0; round < 45; round++) {
                for (Path file : whole.keySet()) Files.write(file, whole.get(file));
                Path victim = round % 3 == 0 ? index : log;
                Files.write(victim, Damage.to(whole.get(victim), random));
                if (round % 3 == 1) Files.delete(index);

                ProvenanceIndex found = flow.start().engine().provenance();
                List<String> kept = retraced(found);
                // A log that is cut between two frames looks whole.
                boolean cut = Files.size(log) < whole.get(log).length;
                if (victim.equals(index)
                        || (!cut && found.search(Query.latest(999)).gaps().isEmpty()))
                    assertThat(kept).as("round %d", round).isEqualTo(written);
                else assertThat(written).as("round %d", round).containsAll(kept);
                flow.stop();
            }
        }
    }

    /** Each event, having asked for all that can be asked about it. */
    private static List<String> retraced(ProvenanceIndex index) throws IOException {
        var events = new ArrayList<String>();
        for (Event event : all(index, Query.latest(999))) {
            if (event.kind() == Event.Kind.GAP) continue;
            assertThat(index.passage(event.id())).isPresent();
            assertThat(index.lineage(event.id())).isPresent();
            events.add(event.id() + " " + event.flowFile() + " " + event.kind() + " " + event.changes());
        }
        return events;
    }

    @Test
    void searchesALogOfTheFirstRelease() throws IOException {
        String firstRelease = """
                TVJQVgAAAAEAAABjX2fMrgGBgICAgCAETWFrZcanqbetNABwB3N1Y2Nlc3MCxYab1OyXoPQRCAAAAgMIZmlsZW5hbWUExYab1OyX
                oPQRBARwYXRoAgIuLwIIZmlsZW5hbWUCC2xldHRlcnMudHh0A2EKYgAAARQzxeX2AYKAgICAIAVTcGxpdOGnqbetNAEBMnEGc3Bs
                aXRzAsWGm9Tsl6D0ERABAsWGm9Tsl6D0EQgAAgQTZnJhZ21lbnQuaWRlbnRpZmllcgTFhpvU7Jeg9BEHDmZyYWdtZW50LmNvdW50
                BQAZc2VnbWVudC5vcmlnaW5hbC5maWxlbmFtZQILbGV0dGVycy50eHQED3RleHQubGluZS5jb3VudAMCDWZyYWdtZW50LnNpemUD
                Ag5mcmFnbWVudC5pbmRleAMCAWFhAQIBAQABAgABAQMEAWIRCG9yaWdpbmFsAQkAAAEDE2ZyYWdtZW50LmlkZW50aWZpZXIExYab
                1OyXoPQRBw5mcmFnbWVudC5jb3VudAMEAAAACI45daUCgoCAgIBAAg==
                """;
        try (var flow = flow(between(pass("A"))).start()) {
            flow.stop();
            Files.write(
                    flow.dataFolder().resolve("provenance/1.events"),
                    Base64.getMimeDecoder().decode(firstRelease));
            ProvenanceIndex index = flow.start().engine().provenance();
            List<Event> events = index.search(Query.latest(9).withAttribute("filename", "letters.txt"))
                    .events();
            assertThat(events).extracting(Event::detail).containsExactly("original", "splits", "splits", "success");
            Passage second = index.passage(events.get(1).id()).orElseThrow();
            assertThat(second.after().attributes()).containsEntry("fragment.count", "2");
            assertThat(second.after().content().text()).isEqualTo("b");
        }
    }

    private void send(String step, FlowFile file, Output out) {
        sent.put(step + " " + Samples.text(file), file.attributes());
        out.send(Route.SUCCESS, file);
    }

    /** Through all pages, each of which must go on where the last ended. */
    private static List<Event> all(ProvenanceIndex index, Query query) throws IOException {
        ProvenanceIndex.Page page = index.search(query);
        var events = new ArrayList<>(page.events());
        while (page.more()) {
            page = index.search(query.before(events.getLast().id()));
            events.addAll(page.events());
        }
        assertThat(events).extracting(Event::id).isSortedAccordingTo(Comparator.reverseOrder());
        return events;
    }
}
