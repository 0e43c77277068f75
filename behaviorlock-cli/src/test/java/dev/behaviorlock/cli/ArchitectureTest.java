package dev.behaviorlock.cli;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.engine.run.Engine;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The boundaries that {@code docs/architecture.md} draws. ArchUnit fails a rule that matches no class. */
class ArchitectureTest {
    private static final String ROOT = "dev.behaviorlock.";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.behaviorlock");

    @ParameterizedTest
    @CsvSource({
        "api, api",
        "trace, api",
        "rules, api",
        "common, api",
        "git, api",
        "evidence, api common",
        "report, api common",
        "isolation.tck, api",
        "isolation.support, api common",
        "isolation.unavailable, api",
        "isolation.bwrap, api common isolation.support",
        "isolation.docker, api common isolation.support",
        "isolation.vm, api common isolation.support",
        "engine, api common trace rules evidence",
        "npm, api common git engine trace rules evidence report",
        "quarantine, api common git engine trace rules evidence report"
    })
    void aModuleUsesOnlyTheModulesBelowIt(String module, String allowed) {
        String[] packages = (module + " " + allowed)
                .transform(names -> Arrays.stream(names.split(" ", -1)))
                .map(name -> ROOT + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(ROOT + module + "..")
                .should()
                .dependOnClassesThat(resideInAPackage(ROOT + ".").and(resideOutsideOfPackages(packages)))
                .check(PRODUCT);
    }

    /** The npm modules share one root package, so each is told by the jar or directory that holds it. */
    @ParameterizedTest
    @CsvSource({
        "npm-registry, npm(-lockfile|-node|-review)?",
        "npm-lockfile, npm(-node|-review)?",
        "npm-node, npm(-lockfile|-review)?",
        "npm-review, npm"
    })
    void theNpmModulesKeepTheirOrder(String module, String forbidden) {
        assertTrue(PRODUCT.stream().anyMatch(inModule(forbidden)));
        noClasses()
                .that(inModule(module))
                .should()
                .dependOnClassesThat(inModule(forbidden))
                .check(PRODUCT);
    }

    private static DescribedPredicate<JavaClass> inModule(String names) {
        Pattern location = Pattern.compile("/behaviorlock-(" + names + ")(/|-\\d)");
        return DescribedPredicate.describe(
                "are in " + names,
                type -> type.getSource()
                        .filter(source ->
                                location.matcher(source.getUri().toString()).find())
                        .isPresent());
    }

    @ParameterizedTest
    @CsvSource({"com.sun.jna.., isolation.bwrap", "jnr.., quarantine", "picocli.., cli"})
    void aHeavyLibraryStaysInItsModule(String library, String module) {
        assertTrue(PRODUCT.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .anyMatch(dependency -> resideInAPackage(library).test(dependency.getTargetClass())));
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }

    @Test
    void theLibraryNeverPrintsOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "cli..", ROOT + "isolation.tck..")
                .should(ACCESS_STANDARD_STREAMS)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(PRODUCT);
    }

    /** The one exception asks the user's npm for its default registry, in no package's directory. */
    @Test
    void onlyABackendStartsAProcess() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "isolation..")
                .and()
                .doNotHaveSimpleName("NpmInstallation")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class, Process.class)
                .check(PRODUCT);
    }

    @Test
    void everyRunPassesTheGate() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "isolation..")
                .and()
                .doNotHaveFullyQualifiedName(Engine.class.getName())
                .should()
                .callMethod(IsolatedRunner.class, "run", RunRequest.class)
                .check(PRODUCT);
    }

    @Test
    void theSinkholeCanReachNothing() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "engine.sinkhole..")
                .should()
                .callMethodWhere(target(nameMatching("connect|send|open|openConnection|getByName|getAllByName")))
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCircle() {
        SlicesRuleDefinition.slices()
                .matching(ROOT + "(**)")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @Test
    void aClassNameIsUsedOnce() {
        Map<String, Long> uses = PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getSimpleName, Collectors.counting()));
        assertEquals(1, uses.get("Engine"));
        uses.values().removeIf(count -> count == 1);
        assertEquals(Map.of(), uses);
    }

    /** Other code asks the phase's definition. It is built on these values, so a capture and a comparison cannot. */
    @Test
    void onlyItsDefinitionNamesAPhaseOfAPackage() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Phase.class, PhaseDefinition.class, Capture.class, Comparison.class)
                .should()
                .accessFieldWhere(DescribedPredicate.describe(
                        "it is a phase",
                        (JavaFieldAccess access) -> access.getTargetOwner().isEquivalentTo(Phase.class)
                                && access.getName().matches("LIFECYCLE|IMPORT|EXERCISE|DRIVER")))
                .check(PRODUCT);
    }

    @Test
    void theEngineNamesNoInstrumentation() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "engine.run..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT + "engine.node..")
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertEquals(
                Set.of(),
                PRODUCT.stream()
                        .map(JavaClass::getPackage)
                        .filter(each -> !each.isAnnotatedWith(NullMarked.class))
                        .map(JavaPackage::getName)
                        .collect(Collectors.toSet()));
    }
}
