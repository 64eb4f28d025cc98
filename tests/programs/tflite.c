/* Runs a model twice in the real TensorFlow Lite, on inputs that are all 0. */
#include <callgaze-record.h>
#include <stddef.h>

/* From its C API, whose headers are not there when this is linted. */
void *TfLiteModelCreateFromFile (const char *path);
void *TfLiteInterpreterOptionsCreate (void);
void TfLiteInterpreterOptionsSetTelemetryProfiler (void *options,
                                                   struct TfLiteTelemetryProfilerStruct *profiler);
void *TfLiteInterpreterCreate (const void *model, const void *options);
int TfLiteInterpreterAllocateTensors (void *interpreter);
int TfLiteInterpreterGetInputTensorCount (const void *interpreter);
void *TfLiteInterpreterGetInputTensor (const void *interpreter, int index);
size_t TfLiteTensorByteSize (const void *tensor);
void *TfLiteTensorData (const void *tensor);
int TfLiteInterpreterInvoke (void *interpreter);

int
main (int argc, char **argv)
{
  void *options = TfLiteInterpreterOptionsCreate ();
  void *interpreter;
  int status;

  TfLiteInterpreterOptionsSetTelemetryProfiler (options, callgaze_tflite_profiler ());
  interpreter = TfLiteInterpreterCreate (TfLiteModelCreateFromFile (argv[1]), options);
  status = TfLiteInterpreterAllocateTensors (interpreter);
  for (int run = 0; run < 2; run++)
    {
      for (int i = 0; i < TfLiteInterpreterGetInputTensorCount (interpreter); i++)
        {
          const void *tensor = TfLiteInterpreterGetInputTensor (interpreter, i);

          for (size_t j = 0; j < TfLiteTensorByteSize (tensor); j++)
            ((char *) TfLiteTensorData (tensor))[j] = 0;
        }
      status |= TfLiteInterpreterInvoke (interpreter);
    }
  return status;
}
