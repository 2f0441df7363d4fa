package dev.driftline.desired.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.yaml.Span;
import java.util.ArrayList;
import java.util.List;

/** Changes a YAML list one item at a time, so that the other items and their comments stay. */
final class ListEdit {
  private ListEdit() {}

  /** Neither list is empty, and the text spells out {@code path}. */
  static String apply(
      String original, int document, List<String> path, JsonNode old, JsonNode wanted) {
    List<String> now = new ArrayList<>(spellings(old));
    List<String> goal = spellings(wanted);
    String edited = original;
    for (int at = 0; !now.equals(goal); ) {
      if (at < now.size() && at < goal.size() && now.get(at).equals(goal.get(at))) {
        at++;
        continue;
      }
      YamlText text = new YamlText(edited, document);
      Span list = text.root().at(path).orElseThrow();
      if (at == now.size()) {
        edited = text.addItem(list, wanted.path(at));
        now.add(goal.get(at));
      } else if (at == goal.size()
          || (now.size() > goal.size() && now.subList(at, now.size()).contains(goal.get(at)))) {
        edited = text.removeItem(list, at);
        now.remove(at);
      } else {
        edited = text.replaceItem(list, at, wanted.path(at));
        now.set(at, goal.get(at));
      }
    }
    return edited;
  }

  private static List<String> spellings(JsonNode list) {
    return list.valueStream().map(YamlStyle.CANONICAL::flow).toList();
  }
}
