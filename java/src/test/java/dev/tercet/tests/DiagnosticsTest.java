package dev.tercet.tests;

import static dev.tercet.tests.Expect.contains;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tercet.Device;
import dev.tercet.Diagnostics;
import dev.tercet.Grid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;

final class DiagnosticsTest extends DeviceSuite {
    @OnEachDevice
    void aTraceHoldsCopiesLaunchesAndCompiles(@TempDir Path folder) throws IOException {
        Path path = folder.resolve("Zoë 测试 😀.json");
        var x = ints(1, 2);
        Diagnostics.startTrace(path);
        load("basics.cl").launch("twice", Grid.over(x), x);
        holds(x, 2, 4);
        Diagnostics.stopTrace();

        String trace = Files.readString(path);
        assertEquals(1, occurrences(trace, "basics.cl\""));
        // Once on the thread's row, and once on the stream's.
        assertEquals(2, occurrences(trace, "\"launch twice\""));
        assertEquals(2, occurrences(trace, "\"copy to array\""));
        assertTrue(trace.endsWith("]\n"));
        refused("cannot write", () -> Diagnostics.startTrace(folder.resolve("missing/trace.json")));
    }

    @OnEachDevice
    void messagesGoToTheLogHandler() {
        List<String> messages = new CopyOnWriteArrayList<>();
        Diagnostics.setLogHandler((level, message) -> {
            if (level == System.Logger.Level.INFO) {
                messages.add(message);
            }
            throw new IllegalStateException("a broken logger");
        });
        Device.open(selector).close();
        Diagnostics.setLogHandler(null);
        Device.open(selector).close();
        assertEquals(1, messages.size());
        contains(messages.get(0), "opened " + gpu.info().id());
    }

    private static long occurrences(String text, String part) {
        return Pattern.compile(part, Pattern.LITERAL).matcher(text).results().count();
    }
}
