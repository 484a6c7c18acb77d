package dev.tercet.tests;

import static java.lang.annotation.ElementType.METHOD;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/** Marks a case of a {@link DeviceSuite}, which runs on each device of TERCET_TEST_DEVICES. */
@Target(METHOD)
@Retention(RUNTIME)
@TestTemplate
@ExtendWith(DeviceSuite.Runs.class)
@interface OnEachDevice {}
