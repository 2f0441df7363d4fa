package dev.driftline.desired.compose.schema;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One attribute of the specification.
 *
 * @param children a group's attributes in order, or the element of a list or map under {@code *}
 * @param shorthand the attribute of a group that plain text stands for; empty for none
 * @param choices the texts allowed; empty for any
 * @param range the lowest and highest number allowed; empty for any
 */
public record Shape(
    Type type,
    Map<String, Shape> children,
    Set<Trait> traits,
    Syntax syntax,
    Identity identity,
    String shorthand,
    List<String> choices,
    List<Integer> range) {
  public static final String ELEMENT = "*";

  /** The shape of a whole compose file. */
  public static Shape project() {
    return Outline.PROJECT;
  }

  public static boolean isExtension(String key) {
    return key.startsWith("x-");
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public Shape element() {
    return attribute(ELEMENT);
  }

  public Shape attribute(String name) {
    return Objects.requireNonNull(children.get(name), name);
  }

  /** The shape under a key of this map or group; null for an extension or an unknown key. */
  public @Nullable Shape under(String key) {
    return children.get(type == Type.GROUP ? key : ELEMENT);
  }
}
