package dev.millrace.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the table of modules in docs/architecture.md. */
class ArchitectureTest {
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.millrace");

    @ParameterizedTest
    @CsvSource({
        "api, api",
        "expression, api",
        "records, api expression",
        "flow, api expression",
        "engine, api flow",
        "stores, api",
        "processors, api expression records stores",
        "kafka, api expression records",
        "http, api expression records",
        "script, api expression records sql",
        "sql, api expression records",
        "testkit, api flow engine",
        "cluster, api flow engine",
        "server, api expression records flow engine cluster",
        "broker, broker"
    })
    void aModuleUsesOnlyThoseAboveIt(String module, String allowed) {
        String[] packages = Stream.of((module + " " + allowed).split(" "))
                .map(name -> "dev.millrace." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(packages[0])
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.millrace..").and(not(resideInAnyPackage(packages))))
                .check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"api", "engine"})
    void theApiAndTheEngineNeedNoLibrary(String module) {
        classes()
                .that()
                .resideInAPackage("dev.millrace." + module + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.millrace..", "java..", "javax..", "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void theEngineKnowsNoRecordsAndNoNetwork() {
        noClasses()
                .that()
                .resideInAPackage("dev.millrace.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.millrace.api.record..", "java.net..")
                .check(PRODUCT);
    }

    @Test
    void nothingUsesNifi() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.nifi..")
                .check(PRODUCT);
    }
}
