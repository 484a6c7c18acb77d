package dev.tercet;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/** Devices of any back ends that share out blocks of work. */
public final class DeviceGroup implements AutoCloseable {
    /** The work for one block. */
    @FunctionalInterface
    public interface Work {
        /** Does the block on the member at index {@code device}. */
        void run(int device, long block);
    }

    private final List<Device> devices;
    private final DeviceGroupRef ref;

    /** A group of devices that are already open. */
    public DeviceGroup(Device... members) {
        Library.load();
        devices = List.of(members);
        OpenDeviceList list = new OpenDeviceList();
        devices.forEach(device -> list.add(device.ref));
        ref = new DeviceGroupRef(list);
    }

    /** Opens TERCET_DEVICE's first choice if that is set, else every GPU once, else the emulator. */
    public static DeviceGroup open() {
        return open("");
    }

    /** Opens every device that each part of the selector names, such as "cuda,emulator". */
    public static DeviceGroup open(String selector) {
        return open(selector, DeviceOptions.DEFAULT);
    }

    /** The same with options. */
    public static DeviceGroup open(String selector, DeviceOptions options) {
        Library.load();
        OpenDeviceList list = DeviceGroupRef.open(selector, options.toNative()).devices();
        return new DeviceGroup(
                IntStream.range(0, list.size()).mapToObj(i -> new Device(list.at(i))).toArray(Device[]::new));
    }

    /** The members. */
    public List<Device> devices() {
        return devices;
    }

    /**
     * Does each block once, on one thread per device, giving the next block to whichever device has finished its last.
     * The first failure stops the rest and is raised here; so is an interrupt, as {@link CancellationException}.
     */
    public void runBlocks(long count, Work work) {
        BlockQueueRef queue = new BlockQueueRef(count);
        AtomicReference<Throwable> failure = new AtomicReference<>();
        List<Thread> threads = IntStream.range(0, devices.size())
                .mapToObj(index -> new Thread(() -> serve(queue, index, work), "tercet-group"))
                .toList();
        for (Thread thread : threads) {
            thread.setUncaughtExceptionHandler((failed, error) -> {
                failure.compareAndSet(null, error);
                queue.stop();
            });
            thread.start();
        }
        if (!join(threads, queue)) {
            Thread.currentThread().interrupt();
            failure.compareAndSet(null, new CancellationException("run blocks: the thread was interrupted"));
        }
        if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        } else if (failure.get() instanceof Error error) {
            throw error;
        } else if (failure.get() != null) {
            throw new CompletionException(failure.get());
        }
    }

    /** Closes every member. */
    @Override
    public void close() {
        ref.close();
    }

    private void serve(BlockQueueRef queue, int index, Work work) {
        DeviceRef device = devices.get(index).ref;
        for (long block = queue.next(device); block >= 0; block = queue.next(device)) {
            work.run(index, block);
        }
    }

    /** Waits for all of them, and returns false if an interrupt stopped the queue. */
    private static boolean join(List<Thread> threads, BlockQueueRef queue) {
        boolean undisturbed = true;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException interrupt) {
                    undisturbed = false;
                    queue.stop();
                }
            }
        }
        return undisturbed;
    }
}
