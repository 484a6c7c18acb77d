import dev.tercet.Device;
import java.util.HashMap;
import java.util.Map;

/** Tercet's side of each row of the benchmark, from Java. */
public final class Bench {
    private Bench() {}

    public static void main(String[] args) throws Exception {
        Map<String, Device> devices = new HashMap<>();
        Baseline.start(args.length > 0 ? args[0] : "");
        for (String work = Baseline.next(); work != null; work = Baseline.next()) {
            measure(work, devices.computeIfAbsent(Baseline.device(), Device::open), Baseline.size());
        }
        System.exit(Baseline.finish());
    }

    private static Rows[] topics(Device gpu, long size) {
        return new Rows[] {
            new ArrayRows(gpu, size),
            new BlasRows(gpu, size),
            new CoreRows(gpu, size),
            new LayoutRows(gpu, size),
            new SweepRows(gpu, size),
        };
    }

    private static void measure(String name, Device gpu, long size) throws Exception {
        for (Rows topic : topics(gpu, size)) {
            Runnable work = topic.prepare(name);
            if (work != null) {
                repeat(work, gpu);
                topic.closeAll();
                return;
            }
        }
        throw new IllegalArgumentException("unknown work: " + name);
    }

    private static void repeat(Runnable work, Device gpu) {
        for (int repeats = Baseline.repeats(); Baseline.again(); ) {
            for (int i = 0; i < repeats; i++) {
                work.run();
            }
            gpu.defaultStream().synchronize();
        }
    }
}
