package dev.millrace.processors.cache;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Content;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.processors.Flows;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestFlow;
import org.junit.jupiter.api.Test;

class MapCacheTest {
    private static Group putAndFetch(String strategy, String... fetching) {
        var fetch = CacheFlows.step("FetchDistributedMapCache", fetching).with(Caches.ENTRY, "${key}");
        var put = CacheFlows.step("PutDistributedMapCache", Caches.ENTRY, "${key}", "Cache update strategy", strategy);
        return CacheFlows.beside(Flows.fed(fetch, "success", "not-found", "failure"), "put", put, "success", "failure");
    }

    @Test
    void keepsBytesAcrossARestart() {
        byte[] bytes = {0, -1, -61, 10};
        try (var flow =
                TestFlow.of(putAndFetch("replace").with(CacheFlows.CACHE)).start()) {
            flow.feed(
                            "put",
                            textFile("old", "key", "é"),
                            flowFile("key", "é").withContent(Content.of(bytes)),
                            textFile("", "key", "empty"),
                            textFile("no key"))
                    .finish();
            flow.start()
                    .feed("in", flowFile("key", "é"), flowFile("key", "empty"), flowFile("key", "a,b"))
                    .finish();
            assertThat(Samples.bytes(flow.at("success").getFirst()).toArray()).isEqualTo(bytes);
            assertThat(flow.at("put failure")).hasSize(2);
            assertThat(flow.at("not-found")).hasSize(1);
            assertThat(flow.at("failure").getFirst().attribute("failure.reason"))
                    .contains("names several keys");
        }
    }

    @Test
    void keepsOriginalsAndFetchesSeveralIntoAttributes() {
        Group group =
                putAndFetch("keeporiginal", "Put Cache Value In Attribute", "v", "Max Length To Put In Attribute", "3");
        try (var flow = TestFlow.of(group.with(CacheFlows.CACHE)).start()) {
            flow.feed("put", textFile("Zürich", "key", "a"), textFile("late", "key", "a"), textFile("2", "key", "b"))
                    .finish();
            assertThat(flow.at("put failure"))
                    .extracting(file -> file.attribute("cached"))
                    .containsExactly("false");
            assertThat(flow.feed("in", flowFile("key", "a, b"))
                            .finish()
                            .at("success")
                            .getFirst()
                            .attributes())
                    .containsEntry("v.a", "Zür")
                    .containsEntry("v.b", "2");
        }
    }

    @Test
    void aServerInTheFlowServesAnyHostAndBoundsTheMap() {
        var server = ServiceSpec.of("Server", "org.apache.nifi.distributed.cache.server.map.DistributedMapCacheServer")
                .with("Maximum Cache Entries", "1");
        try (var flow = TestFlow.of(
                        putAndFetch("replace").with(server, CacheFlows.CACHE.with("Server Hostname", "node-1.invalid")))
                .start()) {
            flow.feed("put", textFile("1", "key", "a"))
                    .finish()
                    .feed("put", textFile("2", "key", "b"))
                    .finish();
            assertThat(flow.feed("in", flowFile("key", "a"), flowFile("key", "b"))
                            .finish()
                            .texts("success"))
                    .containsExactly("2");
        }
    }

    @Test
    void refusesAnotherHostsServer() {
        assertThatThrownBy(() -> assertThatProcessor(FetchDistributedMapCache.class)
                        .withService(Caches.SERVICE, MapCacheClientService.class, "Server Hostname", "node-1.invalid")
                        .run())
                .hasMessageContainingAll(
                        "cannot reach a cache server on another host", "add a MapCacheServer with the port 4557");
    }

    @Test
    void enrichesRecordsFromTheCache() {
        var lookUp = Flows.step(
                "LookupRecord",
                "Record Reader",
                "Reader",
                "Record Writer",
                "Writer",
                "Lookup Service",
                "Lookup",
                "key",
                "/zip",
                "Result RecordPath",
                "/city");
        Group group = CacheFlows.beside(
                        Flows.fed(lookUp, "success", "failure"),
                        "put",
                        CacheFlows.step("PutDistributedMapCache", Caches.ENTRY, "8001"),
                        "success",
                        "failure")
                .with(
                        CacheFlows.CACHE,
                        ServiceSpec.of("Reader", "JsonTreeReader"),
                        ServiceSpec.of("Writer", "JsonRecordSetWriter"),
                        ServiceSpec.of("Lookup", "DistributedMapCacheLookupService")
                                .with(Caches.SERVICE, "Cache"));
        try (var flow = TestFlow.of(group).start()) {
            flow.feed("put", textFile("Zürich"))
                    .finish()
                    .feed("in", textFile("{\"zip\":8001,\"city\":\"\"}"))
                    .finish();
            assertThat(flow.texts("success")).containsExactly("[{\"zip\":8001,\"city\":\"Zürich\"}]");
        }
    }
}
