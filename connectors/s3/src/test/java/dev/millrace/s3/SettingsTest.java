package dev.millrace.s3;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.setting.DataSize;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final String NOWHERE = "http://127.0.0.1:1";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Multipart Part Size|4 MB|4 MB is outside S3's limits. Give a size from 5 MB to 5 GB.",
                "Multipart Threshold|6 GB|6 GB is outside S3's limits",
                "Signer Override|S3SignerType|signed with Signature Version 4",
                "Resource Transfer Source|FILE_RESOURCE_SERVICE|Fetch the file into the FlowFile first.",
                "Canned ACL|Everyone|\"Everyone\" is not a canned ACL",
                "Access Key|alone|a key needs both",
                "my note|x|names are those of HTTP headers",
                "Endpoint Override URL|ftp://127.0.0.1|not the address of an HTTP or HTTPS server",
                "Endpoint Override URL|http://me:word@127.0.0.1|may hold no user name",
                "Proxy Host|127.0.0.1|it is required when \"Proxy Host\" is set"
            })
    void refusesWhatCannotWork(String property, String value, String message) {
        Steps.at(NOWHERE, PutS3Object.class, "b").with(property, value).isRefused(message);
    }

    @Test
    void refusesARegionThatAwsLacks() {
        assertThatProcessor(FetchS3Object.class)
                .with("Endpoint Override URL", "")
                .with("Region", "eu-wset-1")
                .isRefused("\"eu-wset-1\" is not a region of AWS");
    }

    @Test
    void refusesAListingThatCouldFindNothing() {
        Steps.at(NOWHERE, ListS3.class, "b")
                .with("min-age", "1 hour")
                .with("max-age", "1 min")
                .isRefused("or nothing is listed");
        Steps.at(NOWHERE, ListS3.class, "b/in").isRefused("a folder in \"Prefix\"");
    }

    @Test
    void refusesTwoWaysToSignIn() {
        Steps.at(NOWHERE, FetchS3Object.class, "b")
                .withService(
                        "AWS Credentials Provider Service",
                        AWSCredentialsProviderControllerService.class,
                        "profile-name",
                        "a",
                        "anonymous-credentials",
                        "true")
                .isRefused("\"Profile Name\" is set too. Choose one way to sign in.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"CSE_KMS|does not support client-side encryption (CSE_KMS)", "SSE_C|it must be 32 bytes in Base64"
            })
    void refusesEncryptionThatItCannotDo(String strategy, String message) {
        Steps.at(NOWHERE, PutS3Object.class, "b")
                .withService(
                        "Encryption Service",
                        StandardS3EncryptionService.class,
                        "encryption-strategy",
                        strategy,
                        "key-id-or-key-material",
                        "c2hvcnQ=")
                .isRefused(message);
    }

    @Test
    void partsGrowWhereTenThousandAreNotEnough() {
        var small = DataSize.parse("5 MB");
        var parts = new PartSettings(small, small, Duration.ZERO, Duration.ZERO);

        assertThat(parts.partSize(10_000 * small.bytes())).isEqualTo(small.bytes());
        assertThat(parts.partSize(10_000 * small.bytes() + 1)).isEqualTo(small.bytes() + 1);
    }
}
