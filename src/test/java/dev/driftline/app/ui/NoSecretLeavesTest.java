package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.cli.EveryCommand;
import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.SopsKeys;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Control;
import javafx.scene.control.Labeled;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TitledPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.TreeItem;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plants a secret in every place that can hold one, on both sides, and looks for it in all that
 * every command prints, every view shows and Driftline stores. Each secret starts with {@code ZQ}.
 */
@EngineTest
class NoSecretLeavesTest {
  /** {@code render} may print these, as Compose does: they stand in plain files. */
  private static final String PLAIN = "ZQplain";

  private static final String COMPOSE =
      """
      services:
        a:
          image: lab/app:1
          stop_grace_period: 0s
          command: [sh, -c, 'env; exec sleep 600', --password, ZQplain-option-@V, '${API_TOKEN}']
          env_file: [plain.env, sops.env]
          environment:
            DB_PASSWORD: ZQplain-named-@V
            URL: 'postgres://app:ZQplain-url-@V@db/app'
            OWN_PATTERN: ZQplain-pattern-@V
            AUTH: ZQplain-auth-@V
            ALERTS: https://hooks.example.com/services/T0/ZQplain-webhook-@V
            PEM: "-----BEGIN PRIVATE KEY-----\\nZQplain-pem-@V\\n-----END PRIVATE KEY-----"
            MAILER: ${MAILER}
            RENAMED_@V: ${WORD_PASSWORD}
            INTERPOLATED: 'x-${API_TOKEN}'
            OF_STACK: '${STACK_SECRET}'
            DECRYPTED: '${PIN}'
            FROM_FILE: secret://file
            FROM_VARIABLE: secret://variable
            FROM_COMMAND: secret://command
            SHORT: secret://short
            DROPPED_@V: secret://dropped
          labels: {traefik.http.middlewares.a.basicauth.users: ZQplain-label-@V, header: Bearer ZQplain-bearer-@V}
          healthcheck: {test: [CMD, sh, -c, 'env', '${API_TOKEN}', -pZQplain-flag-@V], interval: 300ms}
          secrets: [mounted, copied]
          configs: [inline, encrypted]
          volumes: ['./app.conf:/app.conf:ro', './sops.yaml:/sops.yaml:ro']
          post_start: [{command: env, environment: {H: 'secret://hook'}}]
          pre_stop: [{command: env, environment: {H: 'secret://hook'}}]
          x-pre_deploy:
            command: [sh, -c, 'env; cat /run/secrets/* /sops.yaml /encrypted']
            environment: {H: 'secret://hook', HOOK_TOKEN: ZQplain-hook-@V}
      secrets:
        file: {file: file.txt}
        short: {file: short.txt}
        dropped: {file: dropped.txt}
        hook: {file: hook.txt}
        variable: {environment: HELD}
        command: {x-command: cat command.txt}
        mounted: {file: mounted.txt}
        copied: {environment: COPIED}
      configs:
        inline: {content: 'login ${API_TOKEN}'}
        encrypted: {file: config.enc}
      """;

  @TempDir Path home;

  @Test
  void noCommandViewOrStoredFileHoldsASecret() throws IOException {
    try (TestStack stack = new TestStack(home, "")) {
      stack
          .with("remote_dir: " + home.resolve("server"))
          .with("mounted_files: [app.conf, sops.yaml]")
          .with("env_files: [.env, pin.env]")
          .with("environment: {STACK_SECRET: ZQplain-stack}")
          .with("before_sync: ['cat file.txt; echo; echo $STACK_SECRET']")
          .alsoInWorkspace("secret_patterns: [own_]");
      EveryCommand.approve(plant(stack, 1));
      stack.assertSyncs();
      assertThat(stack.sh("docker exec $P-a-1 env"))
          .contains("FROM_COMMAND=ZQ-command-1", "SHORT=ZQ1", "ENCRYPTED=ZQ-env-1");

      String window = everyView(plant(stack, 2));
      assertThat(window).contains("(secret)", "listen 2;", "FROM_FILE=").doesNotContain("ZQ");

      Map<String, String> printed =
          EveryCommand.run(
              plant(stack, 3), Map.of("STACK", stack.name, "SERVICE", "a", "REF", "lab/app:1"));
      assertThat(printed.get("diff"))
          .contains(
              "environment.SHORT", "environment.DROPPED_2", "+ listen 3;", "- password: (secret)");
      assertThat(printed.get("sync --yes")).contains("| H=(secret)", "is in sync");
      assertThat(printed.get("render"))
          .contains("secret://file", "ENCRYPTED: (secret)", "DB_PASSWORD: " + PLAIN);
      printed.forEach((line, text) ->
          assertThat(line.startsWith("render") ? text.replace(PLAIN, "") : text)
              .as(line)
              .doesNotContain("ZQ"));

      try (Stream<Path> stored = Files.walk(home.resolve(".driftline"))) {
        assertThat(stored.filter(Files::isRegularFile))
            .isNotEmpty()
            .allSatisfy(file ->
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                    .as("%s", file)
                    .doesNotContain("ZQ-", PLAIN));
      }
    }
  }

  /** Each version rotates every secret. */
  private static TestStack plant(TestStack stack, int version) {
    Map<String, String> files =
        new HashMap<>(
            Map.of(
                "compose.yaml", COMPOSE,
                ".env",
                    "API_TOKEN=ZQplain-dotenv-@V\nHELD=ZQplain-held-@V\nCOPIED=ZQplain-copied-@V\nMAILER=ZQplain-mailer-@V\nWORD_PASSWORD=ZQplainword"
                        + "s".repeat(version)
                        + "\n",
                "plain.env", "SIGNING_KEY=ZQplain-envfile-@V\n",
                "pin.env", "PIN=ZQ@V\n",
                "sops.env", "ENCRYPTED=ZQ-env-@V\n",
                "sops.yaml", "harmless: ZQ-yaml-@V\n",
                "config.enc", "ZQ-config-@V\n",
                "short.txt", "ZQ@V",
                "app.conf",
                    "listen @V;\npassword: ZQplain-conf-@V\nmasterauth ZQplain-master-@V\n"));
    List.of("file", "dropped", "hook", "command", "mounted")
        .forEach(name -> files.put(name + ".txt", "ZQ-" + name + "-@V"));
    files.forEach((name, text) -> stack.write(name, text.replace("@V", Integer.toString(version))));
    SopsKeys.encrypt(stack, "pin.env", "sops.env", "sops.yaml", "config.enc");
    return stack;
  }

  /** Every row with every tab, every top-level view, and a sync from its plan to its end. */
  private static String everyView(TestStack stack) {
    StringBuilder seen = new StringBuilder();
    try (Driver window =
        new Driver(
            FleetOpener.workspace(stack.computer(), stack.workspaceFile()), stack.computer())) {
      window.robot.interact(() -> window.shell.models().overview().search().set(stack.name));
      window.select("h1", stack.name, "a");
      for (Subject row : Driver.onWindow(() -> rows(window.tree().getRoot()).toList())) {
        window.robot.interact(() -> window.shell.models().selection().path().set(row.path()));
        seen.append(everyTab(window));
      }
      window.select("h1", stack.name);
      window.click("#sync");
      window.sees("#plan", "pre-deploy hook of a");
      seen.append(everyTab(window));
      window.click("#apply");
      window.sees("#outcome", "Finished");
      seen.append(everyTab(window));
      for (Node view :
          Driver.onWindow(() ->
              List.copyOf(
                  window.stage.getScene().getRoot().lookupAll(".top-bar .toggle-button")))) {
        window.robot.interact(((ToggleButton) view)::fire);
        seen.append(everyTab(window));
      }
    }
    return seen.toString();
  }

  private static String everyTab(Driver window) {
    return Driver.onWindow(() -> {
      Parent root = window.stage.getScene().getRoot();
      StringBuilder seen = new StringBuilder(words(root));
      for (TabPane tabs :
          nodes(root).filter(TabPane.class::isInstance).map(TabPane.class::cast).toList()) {
        for (int index = 0; index < tabs.getTabs().size(); index++) {
          tabs.getSelectionModel().select(index);
          seen.append(words(root));
        }
      }
      return seen.toString();
    });
  }

  /** Hidden nodes, tooltips and what a screen reader hears count too. */
  private static String words(Parent root) {
    root.applyCss();
    nodes(root)
        .filter(TitledPane.class::isInstance)
        .toList()
        .forEach(fold -> ((TitledPane) fold).setExpanded(true));
    root.applyCss();
    root.layout();
    return nodes(root)
        .flatMap(node ->
            Stream.of(
                node.getAccessibleText(),
                node.getAccessibleHelp(),
                node instanceof Text text ? text.getText() : null,
                node instanceof Labeled label ? label.getText() : null,
                node instanceof TextInputControl input ? input.getText() : null,
                node instanceof Control control && control.getTooltip() != null
                    ? control.getTooltip().getText()
                    : null))
        .filter(Objects::nonNull)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private static Stream<Node> nodes(Node node) {
    return Stream.concat(
        Stream.of(node),
        node instanceof Parent parent
            ? parent.getChildrenUnmodifiable().stream().flatMap(NoSecretLeavesTest::nodes)
            : Stream.empty());
  }

  private static Stream<Subject> rows(TreeItem<?> item) {
    return item.getChildren().stream()
        .flatMap(child -> Stream.concat(Stream.of((Subject) child.getValue()), rows(child)));
  }
}
