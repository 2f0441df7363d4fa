package dev.driftline.desired.workspace;

import dev.driftline.base.Computer;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.Suggestions;
import dev.driftline.base.Worded;
import dev.driftline.base.yaml.YamlNode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One value of the workspace file. Its errors give the line and never quote a possible secret. */
public record Setting(String key, Origin origin, YamlNode node) {
  private static final Pattern HARMLESS = Pattern.compile("[\\p{L}\\p{N} _.*-]{0,80}");

  public Setting {
    if (!node.tag().isEmpty()) {
      throw new InputException(
          origin, "tags have no meaning here. If ! is part of the value, quote the value.");
    }
  }

  /** A name for a message. Anything that looks like more than a name may be a credential. */
  public static String quoted(String name) {
    return HARMLESS.matcher(name).matches() ? '"' + name + '"' : "(not shown)";
  }

  InputException fault(String problem) {
    return new InputException(origin, problem);
  }

  InputException mustBe(String what) {
    return fault(quoted(key) + " must be " + what + ".");
  }

  boolean isNull() {
    return node instanceof YamlNode.Scalar scalar && scalar.type() == YamlNode.Type.NULL;
  }

  boolean isMapping() {
    return node instanceof YamlNode.Mapping;
  }

  /** As written, so that {@code 4.10} stays {@code 4.10}. */
  String spelling() {
    if (node instanceof YamlNode.Scalar scalar && !isNull()) {
      return scalar.text();
    }
    throw mustBe("text, not " + shape());
  }

  String text() {
    if (spelling().isBlank()) {
      throw mustBe("text, not empty");
    }
    return spelling();
  }

  boolean flag() {
    if (node instanceof YamlNode.Scalar scalar && scalar.type() == YamlNode.Type.BOOLEAN) {
      return scalar.value().asBoolean();
    }
    throw mustBe("true or false, without quotes");
  }

  Path path(Path base, Computer computer) {
    try {
      return computer.resolve(base, text());
    } catch (InvalidPathException e) {
      throw mustBe("a path that this system allows");
    }
  }

  /** The value, which must be one of {@code names}; {@code what} is their kind, such as host. */
  String oneOf(String what, Collection<String> names) {
    if (!names.contains(text())) {
      throw unknown(what, text(), names);
    }
    return text();
  }

  /** The constant whose word is the value. The key names their kind in an error. */
  <T extends Worded> T choice(T[] constants) {
    List<String> words = Stream.of(constants).map(Worded::word).toList();
    return constants[words.indexOf(oneOf(key, words))];
  }

  InputException unknown(String what, String written, Collection<String> valid) {
    String hint = Suggestions.didYouMean(written, valid);
    if (hint.isEmpty()) {
      hint =
          valid.isEmpty() ? " None is declared." : " Use one of: " + String.join(", ", valid) + ".";
    }
    return fault("unknown " + what + " " + quoted(written) + "." + hint);
  }

  /** A single value counts as a list of one. */
  List<Setting> items() {
    return switch (node) {
      case YamlNode.Sequence list ->
          list.items().stream().map(item -> new Setting(key, item.origin(), item)).toList();
      case YamlNode.Scalar _ -> isNull() ? List.of() : List.of(this);
      case YamlNode.Mapping _ -> throw mustBe("a list, not a mapping");
    };
  }

  /** In the file's order. A key with nothing under it has none. */
  List<Setting> entries() {
    if (node instanceof YamlNode.Mapping mapping) {
      return mapping.entries().values().stream()
          .map(entry -> new Setting(entry.key(), entry.origin(), entry.value()))
          .toList();
    }
    if (isNull()) {
      return List.of();
    }
    throw mustBe("a mapping of \"key: value\" entries, not " + shape());
  }

  private String shape() {
    return switch (node) {
      case YamlNode.Sequence _ -> "a list";
      case YamlNode.Mapping _ -> "a mapping";
      case YamlNode.Scalar _ -> isNull() ? "empty" : "a single value";
    };
  }
}
