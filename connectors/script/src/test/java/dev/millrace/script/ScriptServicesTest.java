package dev.millrace.script;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.processors.cache.MapCacheClientService;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.records.lookup.SimpleKeyValueLookupService;
import dev.millrace.sql.DBCPConnectionPool;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import groovy.sql.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptServicesTest {
    private static final String URL = "Database Connection URL";
    private static final String DRIVER = "Database Driver Class Name";

    @Test
    void aRunsSqlCommitsOrRollsBackWithIt(@TempDir Path folder) throws SQLException {
        String url = "jdbc:sqlite:" + folder.resolve("db");
        try (Sql sql = Sql.newInstance(url)) {
            sql.execute("CREATE TABLE seen (name TEXT)");
            Outcome outcome = script("""
                            def flowFile = session.get()
                            def name = flowFile.read().getText('UTF-8')
                            SQL.db.executeInsert('INSERT INTO seen VALUES (?)', ["${name}"])
                            assert name != 'bad'
                            flowFile.count = SQL.db.firstRow('SELECT count(*) AS n FROM seen').n
                            SQL.db.close()
                            if (name != 'forgotten') REL_SUCCESS << flowFile
                            """)
                    .withService(
                            "SQL.db",
                            DBCPConnectionPool.class,
                            URL,
                            url,
                            DRIVER,
                            "org.sqlite.JDBC",
                            "Max Total Connections",
                            "1")
                    .given(textFile("Zoë"), textFile("bad"), textFile("forgotten"), textFile("O'Hara"))
                    .run();
            assertThat(outcome.at("success"))
                    .extracting(file -> file.attribute("count"))
                    .containsExactly("1", "2");
            assertThat(outcome.texts("failure")).containsExactly("bad", "forgotten");
            assertThat(sql.rows("SELECT name FROM seen"))
                    .extracting(row -> row.get("name"))
                    .containsExactly("Zoë", "O'Hara");
        }
    }

    @Test
    void aDatabaseThatIsAwaySendsNothingToFailure(@TempDir Path folder) {
        Group root = Group.of(
                "Test",
                Port.input("in"),
                ServiceSpec.of("pool", "DBCPConnectionPool")
                        .with(URL, "jdbc:sqlite:" + folder.resolve("unmounted/db"))
                        .with(DRIVER, "org.sqlite.JDBC"),
                ProcessorSpec.of("Script", "ExecuteGroovyScript")
                        .with("Failure Strategy", "transfer to failure")
                        .with("Script Body", "REL_SUCCESS << session.get()")
                        .with("SQL.db", "pool")
                        .terminating("success", "failure"),
                Connection.of("in", "Script"));
        try (var flow = TestFlow.of(root).start().feed("in", textFile("a"))) {
            flow.await("it is reported", () -> flow.bulletins().toString().contains("unmounted"));
            flow.await("it waits", () -> flow.queued("in -> Script") == 1);
        }
    }

    @Test
    void ctlHasPoolsCachesAndLookups() {
        Outcome outcome = script("""
                        import org.apache.nifi.distributed.cache.client.*
                        def text = { value, out -> out.write(value.getBytes('UTF-8')) } as Serializer<String>
                        def read = { bytes -> new String(bytes, 'UTF-8') } as Deserializer<String>
                        def flowFile = session.get()
                        def cache = CTL.cache
                        def seen = [cache.get('é', text, read), cache.putIfAbsent('é', 'a', text, text), cache.getAndPutIfAbsent('é', 'b', text, text, read)]
                        cache.put('é', 'c', text, text)
                        seen += [cache.get('é', text, read), cache.remove('é', text), cache.remove('é', text), cache.containsKey('é', text)]
                        seen += ['FR', 'XX'].collect { CTL.countries.lookup(key: "$it").orElse('none') }
                        seen += CTL.pool.connection.withCloseable { new groovy.sql.Sql(it).firstRow('SELECT 7 AS n').n }
                        flowFile.write('UTF-8', seen.join(','))
                        REL_SUCCESS << flowFile
                        """)
                .withService("CTL.cache", MapCacheClientService.class, "Server Hostname", "localhost")
                .withService("CTL.countries", SimpleKeyValueLookupService.class, "FR", "France")
                .withService(
                        "CTL.pool", DBCPConnectionPool.class, URL, "jdbc:sqlite::memory:", DRIVER, "org.sqlite.JDBC")
                .given(textFile(""))
                .run();
        assertThat(outcome.texts("success"))
                .as("%s", outcome.bulletins())
                .containsExactly(",true,a,c,true,false,false,France,none,7");
    }

    @Test
    void aServiceThatCannotBeHadIsNamed() {
        script("1").withService("CTL.json", JsonTreeReader.class).isRefused("CTL.json", "but no JsonTreeReader");
        script("1").with("SQL.db", "nowhere").isRefused("SQL.db", "nowhere");
        Outcome outcome = script("""
                        switch (session.get().way) {
                            case 'name' -> SQL.typo
                            case 'property' -> context.getProperty('pool').asControllerService(org.apache.nifi.dbcp.DBCPService)
                            default -> context.controllerServiceLookup
                        }
                        """)
                .given(textFile("", "way", "name"), textFile("", "way", "property"), textFile("", "way", "lookup"))
                .run();
        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute("ERROR_MESSAGE"))
                .satisfiesExactly(
                        why -> assertThat(why).contains("The step has no property \"SQL.typo\""),
                        why -> assertThat(why).contains("Millrace has no asControllerService"),
                        why -> assertThat(why).contains("Millrace has no controllerServiceLookup"));
    }

    private static ProcessorAssert script(String body) {
        return assertThatProcessor(ExecuteGroovyScript.class)
                .with("Failure Strategy", "transfer to failure")
                .with("Script Body", body);
    }
}
