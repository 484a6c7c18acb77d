package dev.tercet.tests;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tercet.Backend;
import dev.tercet.Device;
import dev.tercet.DeviceFloats;
import dev.tercet.DeviceInts;
import dev.tercet.DeviceOptions;
import dev.tercet.DeviceUnavailableException;
import dev.tercet.KernelModule;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

abstract class DeviceSuite {
    String selector;
    Device gpu;

    static Path dataPath(String relative) {
        return Path.of(setting("TERCET_TEST_DATA", "../tests"), relative);
    }

    @AfterEach
    void closeDevice() {
        if (gpu != null) {
            gpu.close();
        }
    }

    boolean isOn(Backend backend) {
        return gpu.info().backend() == backend;
    }

    KernelModule load(String name) {
        return gpu.load(dataPath("kernels/" + name));
    }

    /** Another device of the same kind, with this much memory. */
    Device openSmall(long bytes) {
        return Device.open(selector, DeviceOptions.DEFAULT.memoryLimit(bytes));
    }

    DeviceInts ints(int... values) {
        return gpu.upload(values);
    }

    DeviceFloats floats(float... values) {
        return gpu.upload(values);
    }

    private void openDevice(String name) {
        selector = name;
        try {
            gpu = Device.open(name);
        } catch (DeviceUnavailableException error) {
            List<String> required = List.of(setting("TERCET_REQUIRE_DEVICES", "").split(","));
            assumeTrue(required.contains("all") || required.contains(name), name + " is missing");
            throw error;
        }
    }

    static String setting(String name, String otherwise) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? otherwise : value;
    }

    static final class Runs implements TestTemplateInvocationContextProvider {
        @Override
        public boolean supportsTestTemplate(ExtensionContext context) {
            return true;
        }

        @Override
        public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
            return Stream.of(setting("TERCET_TEST_DEVICES", "emulator,emulator:strict,opencl,cuda").split(","))
                    .map(Run::new);
        }
    }

    private record Run(String selector) implements TestTemplateInvocationContext, BeforeEachCallback {
        @Override
        public String getDisplayName(int index) {
            return selector;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public void beforeEach(ExtensionContext context) {
            ((DeviceSuite) context.getRequiredTestInstance()).openDevice(selector);
        }
    }
}
