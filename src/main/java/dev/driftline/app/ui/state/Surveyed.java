package dev.driftline.app.ui.state;

import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Survey;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * An answer about the whole fleet. It is fetched only while its view shows, and after each read.
 */
public final class Surveyed<T> {
  /** The old answer stays while a new one is fetched. */
  public record State<T>(@Nullable T answer, boolean loading, @Nullable String failure) {}

  private final FleetViewModel fleet;
  private final Threads threads;
  private final Function<Survey, T> question;
  private final ObjectProperty<State<T>> state =
      new SimpleObjectProperty<>(new State<>(null, true, null));
  private final BooleanProperty shown = new SimpleBooleanProperty();
  private boolean stale = true;
  private long latest;

  public Surveyed(FleetViewModel fleet, Threads threads, Function<Survey, T> question) {
    this.fleet = fleet;
    this.threads = threads;
    this.question = question;
    fleet
        .fleet()
        .subscribe(other -> {
          latest++;
          state.set(new State<>(null, true, null));
        });
    fleet
        .reading()
        .subscribe(reading -> {
          stale |= reading;
          catchUp();
        });
    fleet
        .verdicts()
        .subscribe((before, after) -> {
          stale = true;
          catchUp();
        });
    shown.subscribe(this::catchUp);
  }

  public ObservableValue<State<T>> state() {
    return state;
  }

  public BooleanProperty shown() {
    return shown;
  }

  /** For a question that now means something else. It is asked once the view shows. */
  public void forget() {
    latest++;
    stale = true;
    state.set(new State<>(null, true, null));
    catchUp();
  }

  public void retry() {
    ask(question);
  }

  /** Replaces the answer with that to another question, until the next read. */
  public void ask(Function<Survey, T> once) {
    Fleet current = fleet.fleet().getValue();
    if (current == null) {
      return;
    }
    long turn = ++latest;
    stale = false;
    state.set(new State<>(state.get().answer(), true, null));
    threads.run(
        () -> once.apply(current.survey()),
        answer -> finish(turn, new State<>(answer, false, null)),
        failure -> finish(turn, new State<>(null, false, failure.getMessage())));
  }

  private void catchUp() {
    if (stale && shown.get() && !fleet.reading().getValue()) {
      ask(question);
    }
  }

  private void finish(long turn, State<T> next) {
    if (turn == latest) {
      state.set(next);
    }
  }
}
