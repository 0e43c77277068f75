/**
 * Formats of the evidence besides strace's own: the listing of a code diff, and the notes that helpers leave in the
 * trace. They are read here so that a profile can be derived without the module that wrote them.
 *
 * <p>The code diff is stored as a listing. That is UTF-8 lines of tab-separated fields, in which {@code %}, tab, CR and
 * LF are written {@code %25}, {@code %09}, {@code %0D} and {@code %0A}. Paths are relative to the package. Offsets
 * count UTF-16 units of the file read as UTF-8; lines and columns count from 1. Ignore unknown kinds of line and extra
 * fields.
 *
 * <ul>
 *   <li>{@code code}: {@code 2}, or {@code 1} for a listing without branches; then {@code functions}, or {@code files} in static mode.
 *   <li>{@code file}: Path; {@code added}, {@code changed}, {@code removed} or {@code same}; {@code javascript}, {@code
 *       json}, {@code other}, or a kind of foreign code such as {@code native}; role; {@code cjs}, {@code esm} or {@code -}. A {@code
 *       same} file is listed only if another line names it.
 *   <li>{@code entry}: Path; {@code module}, {@code browser}, {@code command} or {@code script}; the specifier or the command's name.
 *       The main entry is first.
 *   <li>{@code unit}: Path; {@code function} or {@code statement}; {@code changed}, {@code related} or {@code same};
 *       group; start; end; line; column; name; {@code function}, {@code arrow}, {@code method}, {@code getter}, {@code
 *       setter}, {@code class} or {@code -}.
 *   <li>{@code copy}: Path of a file that is rewritten. A note {@code opened} names it by its place among these.
 *   <li>{@code branch}: Path; start; end; line; column; {@code acts} or {@code computes}; the place of its function among
 *       the units, or -1. A note {@code branches} names it by its place among these.
 *   <li>{@code new}: Path; start; end. New statements, or all of an added file.
 *   <li>{@code site}: Path; offset; line; column; capability; detail; {@code new} or {@code known}.
 *   <li>{@code asks}: Question; path.
 *   <li>{@code binary}, {@code script}: Path of added or changed foreign code; {@code known} if the other version had
 *       one of its kind, else {@code new}.
 *   <li>{@code obfuscated}: Path of a changed file with an obfuscator's marks, where the other version had none.
 *   <li>{@code gap}: Path; why it could not be read.
 * </ul>
 *
 * <p>Roles. A file is {@code reached} if an entry loads it through a literal in {@code require}, {@code import}, {@code
 * export}, {@code new Worker} or {@code fork}. A computed {@code require} with a literal start reaches everything under
 * that start. Other files are {@code unreached}, or by their names {@code test}, {@code example}, {@code source-map} or
 * {@code types}; those four count only if a run loads them. The role is {@code -} in static mode.
 *
 * <p>Units are functions and top-level statements. From start to end, a function is what its {@code toString()} gives,
 * so a constructor and the fields of instances are one unit, the class. Copies of one function in CommonJS, ES module
 * and minified builds share a group, where their names, properties and strings show it. A {@code related} function is
 * unchanged, and uses changed data, calls a changed function or makes one, within two steps. So is one that names a
 * changed file which it could read or start, and each function of a file that the other version ships without reaching
 * it. The old version's listing is wide: it adds the {@code same} functions of all reached files that could act.
 *
 * <p>Sites are what new statements could do if they ran. One is {@code known} if the other version has that capability
 * anywhere, or for {@code host} and {@code secret} that detail.
 *
 * <ul>
 *   <li>{@code network}, {@code process}, {@code eval}, {@code file-write}: A call of such a function of Node, the
 *       browser or a well-known library, followed through variables and bundlers' wrappers.
 *   <li>{@code secret}: A location of BL100, a variable of BL101, or the whole environment as JSON.
 *   <li>{@code wallet}: A page's wallet, or a request to sign.
 *   <li>{@code host}: A host or public address in a URL, a download command or a {@code host} option. Links in
 *       messages, documentation and namespaces are none.
 *   <li>{@code encoded}: Readable text in base64, hex, escapes or character codes, or a kilobyte of base64 that is
 *       decoded. Hosts and secrets in the text are sites too.
 * </ul>
 *
 * <p>Questions choose the personas: {@code timer}, {@code date}, {@code ci}, {@code platform}, {@code browser} and
 * {@code mcp}. They are those of changed and related code, with the conditions around it and the helpers in its file.
 * In a wide listing, and for {@code mcp}, all reached code counts.
 */
@NullMarked
package dev.behaviorlock.trace.code;

import org.jspecify.annotations.NullMarked;
