package dev.millrace.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.millrace.api.FlowFile;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ListS3Test {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

    @RegisterExtension
    final ScriptedStore store = new ScriptedStore();

    @Test
    void goesOnFromTheLastKeyAndDecodesKeys() {
        store.answer(200, page(true, object("a%01+%2B", NOON))).answer(200, page(false, object("b", NOON)));

        assertThat(list().run().at("success")).extracting(FlowFile::toString).containsExactly("a\1 +", "b");
        assertThat(store.lines().getLast()).contains("marker=a%01%20%2B");
    }

    @Test
    void aListingThatCannotBeFinishedSendsNothing() {
        store.answer(200, page(true, object("a", NOON)));

        Outcome outcome = list().with("List Type", "2").run();

        assertThat(outcome.at("success")).isEmpty();
        assertThat(outcome.bulletins().getFirst()).contains("there is more, but not where");
    }

    @Test
    void leavesOutWhatIsTooYoungOrTooOld() {
        store.answer(
                200,
                page(
                        false,
                        object("young", NOON)
                                + object("ripe", NOON.minusSeconds(60))
                                + object("old", NOON.minusSeconds(3601))));

        Outcome outcome = list().with("Minimum Object Age", "1 min")
                .with("Maximum Object Age", "1 hour")
                .withClock(Clock.fixed(NOON, ZoneOffset.UTC))
                .run();

        assertThat(outcome.only("success")).hasToString("ripe");
    }

    @Test
    void listsVersionsWithTheirOwnTagsAndMetadata() {
        store.answer(200, """
                        <ListVersionsResult><IsTruncated>true</IsTruncated>
                        <NextKeyMarker>k</NextKeyMarker><NextVersionIdMarker>v2</NextVersionIdMarker>
                        <DeleteMarker><Key>k</Key><VersionId>v2</VersionId></DeleteMarker></ListVersionsResult>""")
                .answer(200, """
                        <ListVersionsResult><Version><Key>k</Key><VersionId>v1</VersionId><IsLatest>false</IsLatest>
                        <LastModified>2026-03-01T12:00:00Z</LastModified><ETag>"e"</ETag><Size>3</Size>
                        <Owner><ID>o</ID></Owner><StorageClass>GLACIER</StorageClass></Version></ListVersionsResult>""")
                .answer(200, "<Tagging><TagSet><Tag><Key>team</Key><Value>blue</Value></Tag></TagSet></Tagging>")
                .answer(200, "", "x-amz-meta-source", "till");

        FlowFile file = list().with("Use Versions", "true")
                .with("Write Object Tags", "true")
                .with("Write User Metadata", "true")
                .run()
                .only("success");

        assertThat(file.layers().toMap())
                .containsOnly(
                        entry("filename", "k"),
                        entry("path", "./"),
                        entry("s3.bucket", "b"),
                        entry("s3.region", "us-west-2"),
                        entry("s3.owner", "o"),
                        entry("s3.etag", "e"),
                        entry("s3.lastModified", "1772366400000"),
                        entry("s3.length", "3"),
                        entry("s3.storeClass", "GLACIER"),
                        entry("s3.isLatest", "false"),
                        entry("s3.version", "v1"),
                        entry("s3.tag.team", "blue"),
                        entry("s3.user.metadata.source", "till"));
        assertThat(store.lines().get(1)).contains("key-marker=k", "version-id-marker=v2");
        assertThat(store.lines()).endsWith("GET /b/k?tagging&versionId=v1", "HEAD /b/k?versionId=v1");
    }

    @Test
    void writesRecordsThoughTagsAreDenied() {
        store.answer(200, page(false, object("k", NOON))).error(403, "AccessDenied");

        Outcome outcome = list().with("Write Object Tags", "true")
                .withService("Record Writer", JsonRecordSetWriter.class)
                .run();

        assertThat(outcome.texts("success"))
                .containsExactly(
                        "[{\"key\":\"k\",\"bucket\":\"b\",\"owner\":null,\"etag\":\"e\",\"lastModified\":1772366400000,"
                                + "\"size\":3,\"storageClass\":\"STANDARD\",\"latest\":true,\"versionId\":null,\"tags\":null,\"userMetadata\":null}]");
        assertThat(outcome.only("success").attribute("s3.region")).isEqualTo("us-west-2");
        assertThat(outcome.bulletins()).singleElement().asString().contains("Cannot read the tags of s3://b/k");
    }

    private ProcessorAssert list() {
        return store.step(ListS3.class).polledOnce();
    }

    private static String page(boolean truncated, String objects) {
        return "<ListBucketResult><EncodingType>url</EncodingType><IsTruncated>" + truncated + "</IsTruncated>"
                + objects + "</ListBucketResult>";
    }

    private static String object(String key, Instant modified) {
        return "<Contents><Key>" + key + "</Key><LastModified>" + modified
                + "</LastModified><ETag>e</ETag><Size>3</Size></Contents>";
    }
}
