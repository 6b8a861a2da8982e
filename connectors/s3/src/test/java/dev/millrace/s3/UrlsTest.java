package dev.millrace.s3;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Utilities;

class UrlsTest {
    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "in/Grüße & 100% +.bin", "a//b/", "../up?x=1#y", "~*'()"})
    void areWhatTheSdkGives(String key) {
        var builder = S3Utilities.builder().region(Region.EU_WEST_1);
        S3Utilities aws = builder.build();
        S3Utilities other =
                builder.endpoint(URI.create("http://127.0.0.1:9000")).build();
        for (S3Utilities sdk : List.of(aws, other)) {
            var urls = new Urls(sdk);
            for (String bucket : List.of("orders", "with.dots")) {
                assertThat(urls.of(bucket, key))
                        .isEqualTo(sdk.getUrl(object -> object.bucket(bucket).key(key))
                                .toExternalForm());
            }
        }
    }

    /** The SDK drops it, and so names another object. */
    @Test
    void keepTheSlashThatAKeyStartsWith() {
        var urls = new Urls(S3Utilities.builder().region(Region.EU_WEST_1).build());
        assertThat(urls.of("orders", "/a")).isEqualTo("https://orders.s3.eu-west-1.amazonaws.com//a");
    }
}
