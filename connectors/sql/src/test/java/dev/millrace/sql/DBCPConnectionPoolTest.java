package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.api.OutageException;
import dev.millrace.api.setting.SettingException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DBCPConnectionPoolTest {
    private static final String SQLITE = "org.sqlite.JDBC";
    private static final String IN_MEMORY = "jdbc:sqlite::memory:";

    private final Pools pools = new Pools();

    @AfterEach
    void closePools() throws IOException {
        pools.close();
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:postgresql://HOST/shop?user=me&password=hunter2, org.postgresql.Driver",
        "jdbc:mysql://HOST/shop?password=hunter2&sslMode=hunter2, com.mysql.jdbc.Driver",
        "jdbc:mariadb://HOST/shop, org.mariadb.jdbc.Driver",
        "jdbc:postgresql://HOST/shop;password=hunter2, org.sqlite.JDBC"
    })
    void saysThatADatabaseIsAwayWithoutItsPassword(String url, String driver) throws IOException {
        // Bound but not listening, so that connections are refused.
        try (var absent = new Socket()) {
            absent.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String host = "127.0.0.1:" + absent.getLocalPort();
            ConnectionPool database = pools.open(url.replace("HOST", host), driver, null, "hunter2", 1, Map.of());

            assertThat(catchThrowable(database::connect))
                    .isInstanceOf(OutageException.class)
                    .hasNoCause()
                    .hasMessageContainingAll(
                            "Cannot connect to jdbc:", host + "/shop: ", "Check that the database is running")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:mysql://me:hunter2@db:3306/shop, jdbc:mysql://db:3306/shop",
        "jdbc:mysql://me:x/hunter2@y@db/shop?a=b, jdbc:mysql://db/shop",
        "jdbc:oracle:thin:me/hunter2@db:1521:shop, jdbc:oracle:thin:db:1521:shop",
        "jdbc:sqlserver://db:1433;user=me@example.com;PWD=hunter2, jdbc:sqlserver://db:1433",
        "jdbc:db2://db:50000/shop:password=hunter2;, jdbc:db2://db:50000/shop:",
        "jdbc:postgresql://db:5432/shop?user=me@example.com&sslpassword=hunter2, jdbc:postgresql://db:5432/shop"
    })
    void findsThePasswordInEveryFormOfUrl(String url, String address) {
        var redactor = new Redactor(url, List.of());
        assertThat(redactor.address()).isEqualTo(address);
        assertThat(redactor.explain(new SQLException("Bad value hunter2 in " + url)))
                .isEqualTo("Bad value ******** in " + address);
    }

    @Test
    void passesPropertiesToTheDriver() throws SQLException {
        var properties = Map.of("SENSITIVE.user_version", "42", "application_id", "${literal(3):plus(4)}");
        try (Connection connection = pools.open(IN_MEMORY, SQLITE, null, null, -1, properties)
                        .connect();
                ResultSet row = connection
                        .createStatement()
                        .executeQuery("SELECT * FROM pragma_user_version, pragma_application_id")) {
            assertThat(List.of(row.getInt(1), row.getInt(2))).containsExactly(42, 7);
        }
    }

    @Test
    void saysWhenEveryConnectionIsInUse() throws SQLException {
        ConnectionPool database = pools.open(IN_MEMORY, SQLITE, null, null, 1, Map.of());
        try (Connection only = database.connect()) {
            assertThat(only.getAutoCommit()).isTrue();
            assertThatThrownBy(database::connect)
                    .isInstanceOf(OutageException.class)
                    .hasMessageStartingWith("All 1 connections to jdbc:sqlite::memory: are in use.");
        }
    }

    @Test
    void prefersTheDriverInTheGivenFolder(@TempDir Path folder) throws Exception {
        Class<?> included = Class.forName("org.postgresql.Driver");
        Files.copy(
                Path.of(included.getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()),
                folder.resolve("own.jar"));
        try (Drivers drivers = Drivers.at(folder.toString(), pools.bulletins::add)) {
            assertThat(drivers.load(included.getName()).getClass().getClassLoader())
                    .isSameAs(drivers);
        }
    }

    @Test
    void usesAnIncludedDriverWhenItsLocationIsMissing(@TempDir Path folder) throws SQLException {
        String missing = folder.resolve("gone.jar").toString();
        pools.open(IN_MEMORY, SQLITE, missing, null, 1, Map.of()).connect().close();
        assertThat(pools.bulletins).singleElement().asString().contains("gone.jar cannot be read");

        assertThatThrownBy(pools.open(IN_MEMORY, "com.example.Driver", missing, null, 1, Map.of())::connect)
                .isInstanceOf(OutageException.class)
                .hasMessageStartingWith("There is no driver class com.example.Driver.");
    }

    @Test
    void refusesADriverThatItCouldNeverFind() {
        assertThatThrownBy(() -> pools.open(IN_MEMORY, "com.example.Driver"))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("Name its jar in \"Database Driver Locations\"");
    }
}
