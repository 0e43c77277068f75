package dev.behaviorlock.cli;

import static java.lang.reflect.Modifier.isAbstract;
import static java.lang.reflect.Modifier.isFinal;
import static java.lang.reflect.Modifier.isProtected;
import static java.lang.reflect.Modifier.isPublic;
import static java.lang.reflect.Modifier.isStatic;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.behaviorlock.api.BehaviorLockException;
import java.io.IOException;
import java.lang.reflect.Member;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What is exported to everyone is whole without our internal packages, and explains itself. */
class ExportedApiTest {
    private static final Pattern EXPORT = Pattern.compile("(?m)^\\s*exports ([\\w.]+);");
    private static final Pattern CLASS_NAME = Pattern.compile("(?:[a-z]\\w*\\.)+[A-Z][\\w$]*");
    private static final List<Path> SOURCES = new ArrayList<>();
    private static final List<Class<?>> TYPES = new ArrayList<>();

    @BeforeAll
    static void findExports() throws IOException, ClassNotFoundException {
        for (Path module : list(Path.of(".."))) {
            Path root = module.resolve("src/main/java");
            if (module.getFileName().toString().startsWith("behaviorlock-") && Files.exists(root)) {
                String descriptor = Files.readString(root.resolve("module-info.java"));
                for (MatchResult export : EXPORT.matcher(descriptor).results().toList()) {
                    addPackage(root, export.group(1));
                }
            }
        }
        assertTrue(TYPES.contains(BehaviorLockException.class), TYPES::toString);
    }

    private static void addPackage(Path root, String name) throws IOException, ClassNotFoundException {
        for (Path file : list(root.resolve(name.replace('.', '/')))) {
            String fileName = file.getFileName().toString();
            if (fileName.endsWith(".java")) {
                SOURCES.add(file);
                if (!fileName.equals("package-info.java")) {
                    addType(Class.forName(
                            name + "." + fileName.replace(".java", ""), false, ExportedApiTest.class.getClassLoader()));
                }
            }
        }
    }

    private static void addType(Class<?> type) {
        if (isVisible(type.getModifiers())) {
            TYPES.add(type);
            Arrays.stream(type.getDeclaredClasses()).forEach(ExportedApiTest::addType);
        }
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.sorted().toList();
        }
    }

    private static boolean isVisible(int modifiers) {
        return isPublic(modifiers) || isProtected(modifiers);
    }

    private static <T extends Member> Stream<T> visible(T[] members) {
        return Arrays.stream(members).filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic());
    }

    private static boolean isException(Class<?> type) {
        return BehaviorLockException.class.isAssignableFrom(type);
    }

    private static void none(Predicate<Class<?>> offends) {
        assertEquals(
                List.of(), TYPES.stream().filter(offends).map(Class::getName).toList());
    }

    @Test
    void aClassIsFinalUnlessItIsMeantToBeExtended() {
        none(type -> !isFinal(type.getModifiers())
                && !isAbstract(type.getModifiers())
                && !type.isEnum()
                && !isException(type));
    }

    /** Tests run on the class path, where it would go unnoticed that JSON cannot be bound to a module's own records. */
    @Test
    void aModuleThatCanBindJsonIsOpen() throws IOException {
        int checked = 0;
        for (Path module : list(Path.of(".."))) {
            Path descriptor = module.resolve("src/main/java/module-info.java");
            String text = Files.exists(descriptor) ? Files.readString(descriptor) : "";
            if (text.contains(" dev.behaviorlock.common;")) {
                assertTrue(text.contains("\nopen module "), descriptor::toString);
                checked++;
            }
        }
        assertTrue(checked > 0);
    }

    @Test
    void aFieldIsAConstant() {
        none(type -> visible(type.getDeclaredFields())
                .anyMatch(field -> !isStatic(field.getModifiers())
                        || !isFinal(field.getModifiers())
                        || field.getType().isArray()));
    }

    @Test
    void aSignatureNamesOnlyTheJdkAndWhatIsExported() {
        List<String> exported = TYPES.stream().map(Class::getName).toList();
        assertEquals(
                List.of(),
                TYPES.stream()
                        .flatMap(ExportedApiTest::signatures)
                        .filter(signature -> CLASS_NAME
                                .matcher(signature)
                                .results()
                                .map(MatchResult::group)
                                .anyMatch(name -> !name.startsWith("java.") && !exported.contains(name)))
                        .toList());
    }

    private static Stream<String> signatures(Class<?> type) {
        // A supertype that is not public is a way to share code, which no caller can name.
        Stream<String> supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .filter(supertype -> !(supertype instanceof Class<?> plain) || isVisible(plain.getModifiers()))
                .map(supertype -> type.getName() + " is a " + supertype.getTypeName());
        return Stream.of(
                        supertypes,
                        visible(type.getDeclaredConstructors()).map(constructor -> constructor.toGenericString()),
                        visible(type.getDeclaredMethods()).map(method -> method.toGenericString()),
                        visible(type.getDeclaredFields()).map(field -> field.toGenericString()))
                .flatMap(signatures -> signatures);
    }

    /** A script imports whole packages, beside those that jshell imports by itself. */
    @Test
    void noNameIsAmbiguousInAScript() {
        List<String> imported = List.of(
                "java.lang",
                "java.io",
                "java.math",
                "java.net",
                "java.nio.file",
                "java.time",
                "java.util",
                "java.util.concurrent",
                "java.util.function",
                "java.util.prefs",
                "java.util.regex",
                "java.util.stream");
        Set<String> names = new HashSet<>();
        none(type -> !type.isMemberClass()
                && (!names.add(type.getSimpleName())
                        || imported.stream()
                                .map(name -> Class.forName(Object.class.getModule(), name + "." + type.getSimpleName()))
                                .anyMatch(other -> other != null && isPublic(other.getModifiers()))));
    }

    @Test
    void eachPackageSummaryShowsItsUse() throws IOException {
        List<Path> lacking = new ArrayList<>();
        for (Path directory : SOURCES.stream().map(Path::getParent).distinct().toList()) {
            if (!Files.readString(directory.resolve("package-info.java")).contains("<pre>{@code")) {
                lacking.add(directory);
            }
        }
        assertEquals(List.of(), lacking);
    }

    @Test
    void theJavadocShowsTheExportedPackagesAndNoOther() throws IOException {
        assertEquals(
                TYPES.stream().map(Class::getPackageName).distinct().sorted().toList(),
                Pattern.compile("<include>([\\w/]+)/\\*\\.java</include>")
                        .matcher(Files.readString(Path.of("../pom.xml")))
                        .results()
                        .map(include -> include.group(1).replace('/', '.'))
                        .sorted()
                        .toList());
    }

    @Test
    void everythingHasJavadoc() throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        List<String> lacking = new ArrayList<>();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            JavacTask task = (JavacTask)
                    compiler.getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(SOURCES));
            for (CompilationUnitTree unit : task.parse()) {
                for (Tree type : unit.getTypeDecls()) {
                    findUndocumented(Trees.instance(task), new TreePath(new TreePath(unit), type), lacking);
                }
            }
        }
        assertEquals(List.of(), lacking);
    }

    private static void findUndocumented(Trees trees, TreePath path, List<String> lacking) {
        Tree tree = path.getLeaf();
        ModifiersTree modifiers;
        CharSequence name;
        if (tree instanceof ClassTree type) {
            modifiers = type.getModifiers();
            name = type.getSimpleName();
        } else if (tree instanceof MethodTree method) {
            modifiers = method.getModifiers();
            name = method.getName();
        } else if (tree instanceof VariableTree field) {
            modifiers = field.getModifiers();
            name = field.getName();
        } else {
            return;
        }
        Set<Modifier> flags = modifiers.getFlags();
        boolean inInterface = path.getParentPath().getLeaf().getKind() == Tree.Kind.INTERFACE;
        if (inInterface
                ? flags.contains(Modifier.PRIVATE)
                : !flags.contains(Modifier.PUBLIC) && !flags.contains(Modifier.PROTECTED)) {
            return;
        }
        boolean inherits = modifiers.getAnnotations().stream()
                .anyMatch(
                        annotation -> annotation.getAnnotationType().toString().equals("Override"));
        // A record's own Javadoc describes its constructor.
        boolean ofRecord =
                "<init>".contentEquals(name) && path.getParentPath().getLeaf().getKind() == Tree.Kind.RECORD;
        // The kinds of notices are described by their wording.
        boolean isNoticeKind = tree instanceof VariableTree constant
                && constant.getType().toString().equals("NoticeKind");
        if (!inherits && !ofRecord && !isNoticeKind && trees.getDocComment(path) == null) {
            lacking.add(
                    Path.of(path.getCompilationUnit().getSourceFile().toUri()).getFileName() + ": " + name);
        }
        if (tree instanceof ClassTree type) {
            type.getMembers().forEach(member -> findUndocumented(trees, new TreePath(path, member), lacking));
        }
    }
}
