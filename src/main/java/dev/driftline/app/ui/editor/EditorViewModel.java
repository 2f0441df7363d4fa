package dev.driftline.app.ui.editor;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.SyncPhase;
import dev.driftline.app.ui.sync.SyncRequest;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Shown;
import dev.driftline.base.StackId;
import dev.driftline.drift.edit.EditBuffer;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.Finding;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.editor.StackEditor;
import dev.driftline.fleet.editor.StackEditor.Preview;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** One stack's files while they are edited, and what the edits would cause. */
final class EditorViewModel {
  private static final Duration TYPING_PAUSE = Duration.ofMillis(500);

  private final FleetViewModel fleet;
  private final SyncViewModel sync;
  private final Threads threads;
  private final StackId stack;
  private final Map<Path, EditBuffer> buffers = new LinkedHashMap<>();
  private final ObjectProperty<@Nullable StackEditor> editor = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable EditBuffer> shown = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Preview> preview = new SimpleObjectProperty<>();
  private final ObjectProperty<Set<Path>> changed = new SimpleObjectProperty<>(Set.of());
  private final StringProperty failure = new SimpleStringProperty("");
  private final BooleanProperty saving = new SimpleBooleanProperty();
  private final BooleanProperty outdated = new SimpleBooleanProperty(true);
  private boolean revealed;
  private boolean checking;
  private long edits;
  private @Nullable Path wanted;

  EditorViewModel(FleetViewModel fleet, SyncViewModel sync, Threads threads, StackId stack) {
    this.fleet = fleet;
    this.sync = sync;
    this.threads = threads;
    this.stack = stack;
  }

  /** Null until the files are read. */
  ObservableValue<@Nullable StackEditor> editor() {
    return editor;
  }

  ObservableValue<@Nullable EditBuffer> shown() {
    return shown;
  }

  /** The latest, which is of an earlier text while {@link #outdated}. */
  ObservableValue<@Nullable Preview> preview() {
    return preview;
  }

  ObservableValue<Boolean> outdated() {
    return outdated;
  }

  ObservableValue<Set<Path>> changed() {
    return changed;
  }

  ObservableValue<String> failure() {
    return failure;
  }

  ObservableValue<Boolean> saving() {
    return saving;
  }

  /** {@code opened} runs once the files are listed. */
  void open(Runnable opened) {
    Fleet open = Objects.requireNonNull(fleet.fleet().getValue());
    threads.run(
        () -> open.editor(stack),
        read -> {
          editor.set(read);
          opened.run();
          check();
        },
        this::fail);
  }

  void show(Path file, Runnable then) {
    StackEditor open = Objects.requireNonNull(editor.get());
    EditBuffer known = buffers.get(file);
    wanted = file;
    threads.run(
        () -> known == null ? open.open(file) : known,
        read -> {
          EditBuffer buffer = buffers.computeIfAbsent(file, _ -> read);
          if (file.equals(wanted)) {
            buffer.reveal(revealed);
            failure.set("");
            shown.set(buffer);
            then.run();
          }
        },
        error -> {
          shown.set(null);
          fail(error);
        });
  }

  boolean shows(Path file) {
    EditBuffer buffer = shown.get();
    return buffer != null && buffer.file().equals(file);
  }

  void reveal(boolean all) {
    revealed = all;
    Optional.ofNullable(shown.get()).ifPresent(buffer -> buffer.reveal(all));
  }

  void typed(String text) {
    EditBuffer buffer = shown.get();
    if (buffer == null || buffer.text().equals(text)) {
      return;
    }
    buffer.setText(text);
    changed.set(changedBuffers().stream().map(EditBuffer::file).collect(Collectors.toSet()));
    failure.set("");
    outdated.set(true);
    long turn = ++edits;
    if (checksByItself()) {
      threads
          .after(TYPING_PAUSE)
          .execute(() -> {
            if (turn == edits) {
              check();
            }
          });
    }
  }

  boolean checksByItself() {
    return !holds(StackEditor::runsCommands);
  }

  /** One at a time. One that ends after more was typed is done again. */
  void check() {
    StackEditor open = editor.get();
    if (open == null || checking) {
      return;
    }
    checking = true;
    long turn = edits;
    List<EditBuffer> now = changedBuffers();
    threads.run(
        () -> open.preview(now),
        result -> {
          checking = false;
          if (turn == edits) {
            preview.set(result);
            outdated.set(false);
          } else if (checksByItself()) {
            check();
          }
        },
        error -> {
          checking = false;
          fail(error);
        });
  }

  /** Why nothing can be saved. */
  Optional<String> obstacle() {
    if (fleet.isRecorded()) {
      return Optional.of("A recorded fleet cannot be changed.");
    }
    return fleet.readOnly(stack.host()).filter(_ -> holds(StackEditor::isOnHost));
  }

  boolean needsPatch() {
    return holds(open ->
        (changed.get().isEmpty() ? open.files().stream().limit(1) : changed.get().stream())
            .anyMatch(open::needsPatch));
  }

  boolean canSync() {
    Preview shownPlan = preview.get();
    return !outdated.get()
        && shownPlan != null
        && shownPlan.faults().isEmpty()
        && fleet.readOnly(stack.host()).isEmpty()
        && !fleet.pinned().getValue();
  }

  void save(Runnable saved) {
    write(
        SourceEdit::write,
        _ -> {
          saved.run();
          fleet.refresh();
        });
  }

  void savePatch(Path file, Consumer<String> saved) {
    write(
        edit -> edit.savePatch(file),
        edit ->
            saved.accept(
                "At the top of a checkout, use '"
                    + edit.patchCommand()
                    + "' on "
                    + file
                    + ", then commit and push."));
  }

  /** The plan is made anew from the saved files. If it is not the one that was shown, it waits. */
  void saveAndSync(Runnable saved) {
    List<String> read = steps(Objects.requireNonNull(preview.get()).plan());
    SyncRequest request = SyncRequest.toward(stack, new Goal.Declared());
    write(
        SourceEdit::write,
        _ -> {
          saved.run();
          fleet.reread(stack.host());
          sync.plan(request);
          sync.phase()
              .addListener(
                  new ChangeListener<>() {
                    @Override
                    public void changed(
                        ObservableValue<? extends Optional<SyncPhase>> source,
                        Optional<SyncPhase> before,
                        Optional<SyncPhase> now) {
                      source.removeListener(this);
                      threads
                          .ui()
                          .execute(() -> {
                            if (sync.phase().getValue().equals(now)
                                && now.orElse(null) instanceof SyncPhase.Review review
                                && review.request().equals(request)
                                && steps(review.plan()).equals(read)) {
                              sync.confirm();
                            }
                          });
                    }
                  });
        });
  }

  private void write(Consumer<SourceEdit> how, Consumer<SourceEdit> done) {
    StackEditor open = Objects.requireNonNull(editor.get());
    List<EditBuffer> now = changedBuffers();
    saving.set(true);
    threads.run(
        () -> {
          SourceEdit edit = open.edit(now);
          how.accept(edit);
          return edit;
        },
        edit -> {
          saving.set(false);
          done.accept(edit);
        },
        error -> {
          saving.set(false);
          fail(error);
        });
  }

  /** All that the operator reads in a plan. */
  private static List<String> steps(Plan plan) {
    return Stream.of(
            plan.operations().stream().map(step -> step.action() + " " + step.target()),
            plan.before().findings().stream()
                .filter(Finding::isDrift)
                .map(finding ->
                    Stream.of(
                            finding.service(), finding.field(), finding.desired(), finding.actual())
                        .map(
                            part -> part instanceof Shown side ? side.text() : String.valueOf(part))
                        .collect(Collectors.joining(" "))),
            plan.cautions().stream())
        .flatMap(lines -> lines)
        .toList();
  }

  /** False until the files are read. */
  private boolean holds(Predicate<StackEditor> test) {
    StackEditor open = editor.get();
    return open != null && test.test(open);
  }

  private List<EditBuffer> changedBuffers() {
    return buffers.values().stream().filter(EditBuffer::isChanged).toList();
  }

  private void fail(DriftlineException error) {
    failure.set(error.getMessage());
  }
}
