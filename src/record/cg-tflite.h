/* The layout of TensorFlow Lite's telemetry profiler, so that nothing of TensorFlow is needed to
 * build. Its functions are called on the interpreter's threads. */
#pragma once

#include <stdint.h>

typedef struct TfLiteTelemetryProfilerStruct CgTelemetry;

struct TfLiteTelemetryProfilerStruct
{
  void *data;
  void (*report_event) (CgTelemetry *self, const char *name, uint64_t status);
  void (*report_operator_event) (CgTelemetry *self, const char *name, int64_t node,
                                 int64_t subgraph, uint64_t status);
  void (*report_settings) (CgTelemetry *self, const char *name, const void *settings);
  uint32_t (*begin_operator) (CgTelemetry *self, const char *name, int64_t node, int64_t subgraph);
  void (*end_operator) (CgTelemetry *self, uint32_t handle);
  void (*report_kernel) (CgTelemetry *self, const char *name, uint64_t microseconds, int64_t index,
                         int64_t subgraph);
};
