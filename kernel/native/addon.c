/**
 * The N-API addon: it gives each thread a kernel of its own, with its memory, and checks what JavaScript passes in.
 * It is compiled for any x86-64 processor, and calls the loops only where the processor can run them.
 *
 * As in WebAssembly, an address is a number of bytes. Squares, subsets and bins lie in an ArrayBuffer that
 * JavaScript owns, and lists on the kernel's stack.
 */

#define NAPI_VERSION 8

#include <node_api.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "kernel.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
/** No more becomes usable than was asked for, so that the sanitizer sees any access past that. */
#define GROWTH_BYTES sizeof(u64)
#else
#define GROWTH_BYTES ((size_t)64 << 10)
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)0)
#endif

/** Planes grow by the size of a huge page. */
#define PAGE_BYTES ((size_t)2 << 20)
#define ALL_PLANES (MOST_PAYLOAD_PLANES + MOST_DRAFT_PLANES)
#define SPACE_BYTES (ALL_PLANES * PLANE_BYTES + PAGE_BYTES)
#define ROUND_UP(bytes, step) (((bytes) + (step) - 1) / (step) * (step))

typedef struct Thread Thread;

/** A function that JavaScript can call. It takes numbers or booleans, and returns a number. */
typedef struct {
  const char *name;
  u64 (*run)(Thread *, const u32 *arguments);
  Thread *thread;
} Method;

enum { METHOD_COUNT = 11, MOST_ARGUMENTS = 7 };

struct Thread {
  Kernel kernel;
  const Loops *loops;
  napi_env env;
  /** The object with `checkpoint`, `outOfMemory` and `buffer`. */
  napi_ref host;
  /** The way out of the running call, once an exception is pending. */
  sigjmp_buf *exit;

  /** Address space for all the planes, and the bytes of each that are memory. */
  u8 *space;
  size_t planeBytes[ALL_PLANES];
  size_t memoryLimit;

  u8 *buffer;
  size_t bufferBytes;
  u32 binsAddress;
  Method methods[METHOD_COUNT];
};

static _Noreturn void fail(Thread *thread, const char *message) {
  napi_throw_error(thread->env, NULL, message);
  siglongjmp(*thread->exit, 1);
}

static void require(Thread *thread, bool holds) {
  if (!holds) fail(thread, "An assertion failed in a kernel.");
}

static napi_value hostProperty(Thread *thread, const char *name) {
  napi_value host, value;
  require(thread, napi_get_reference_value(thread->env, thread->host, &host) == napi_ok &&
                      napi_get_named_property(thread->env, host, name, &value) == napi_ok);
  return value;
}

/** A call fails when the function throws, and when its thread is being ended. */
static void callHost(Thread *thread, const char *name) {
  napi_value function = hostProperty(thread, name);
  if (napi_call_function(thread->env, function, function, 0, NULL, NULL) != napi_ok) siglongjmp(*thread->exit, 1);
}

void checkpoint(Kernel *kernel) {
  callHost((Thread *)kernel, "checkpoint");
}

static _Noreturn void outOfMemory(Thread *thread) {
  callHost(thread, "outOfMemory");
  fail(thread, "The kernel is out of memory.");
}

static u8 *startOfPlane(const Thread *thread, int plane) {
  return (u8 *)ROUND_UP((uintptr_t)thread->space, PAGE_BYTES) + (MOST_PAYLOAD_PLANES + plane) * PLANE_BYTES;
}

void grow(Kernel *kernel, const u16 *end, int planes) {
  Thread *thread = (Thread *)kernel;
  size_t used = ROUND_UP((end - kernel->bottom) * sizeof(u16), GROWTH_BYTES);
  size_t bytes = ROUND_UP(used + ALL_PLANES * SKEW_BYTES, PAGE_BYTES);
  if (bytes > PLANE_BYTES || bytes * (kernel->payloadPlanes + planes) > thread->memoryLimit) outOfMemory(thread);
  for (int plane = -kernel->payloadPlanes; plane < planes; plane++) {
    u8 *start = startOfPlane(thread, plane);
    size_t *size = thread->planeBytes + MOST_PAYLOAD_PLANES + plane;
    if (bytes > *size) {
      if (mprotect(start + *size, bytes - *size, PROT_READ | PROT_WRITE) != 0) outOfMemory(thread);
      ASAN_POISON_MEMORY_REGION(start + *size, bytes - *size);
      *size = bytes;
    }
    ASAN_UNPOISON_MEMORY_REGION(kernel->bottom + plane * STRIDE, used);
  }
  kernel->usable = kernel->bottom + used / sizeof(u16);
  kernel->usablePlanes = planes;
}

/** The host calls this whenever it has a new buffer. */
static u64 useBuffer(Thread *thread, const u32 *arguments) {
  napi_value buffer = hostProperty(thread, "buffer");
  require(thread,
          napi_get_arraybuffer_info(thread->env, buffer, (void **)&thread->buffer, &thread->bufferBytes) == napi_ok);
  return 0;
}

static void *inBuffer(Thread *thread, u32 address, u64 bytes) {
  require(thread, address + bytes <= thread->bufferBytes);
  return thread->buffer + address;
}

static u16 *onStack(Thread *thread, u32 address, u64 bytes) {
  const Kernel *kernel = &thread->kernel;
  require(thread, (address + bytes) / sizeof(u16) <= (u64)(kernel->top - kernel->bottom));
  return kernel->bottom + address / sizeof(u16);
}

static u64 addressOf(const Thread *thread, const void *place) {
  return (const u8 *)place - (const u8 *)thread->kernel.bottom;
}

static u64 reset(Thread *thread, const u32 *arguments) {
  Kernel *kernel = &thread->kernel;
  thread->memoryLimit = arguments[0];
  kernel->top = kernel->usable = kernel->bottom;
  kernel->fields = 0;
  for (int i = 0; i < ALL_PLANES; i++)
    ASAN_POISON_MEMORY_REGION(startOfPlane(thread, i - MOST_PAYLOAD_PLANES), thread->planeBytes[i]);
  return 0;
}

static u64 layPlanes(Thread *thread, const u32 *arguments) {
  Kernel *kernel = &thread->kernel;
  u32 ofMask = arguments[0], ofPayload = arguments[1];
  require(thread, ofMask >= MOST_LINES / 16 && ofMask <= MOST_MASK_PLANES && ofPayload <= MOST_PAYLOAD_PLANES);
  kernel->maskPlanes = kernel->usablePlanes = ofMask;
  kernel->payloadPlanes = ofPayload;
  kernel->halfPlanes = arguments[2] <= 2 ? 2 : 3;
  kernel->top = kernel->usable = kernel->bottom;
  return 0;
}

static u64 stackTop(Thread *thread, const u32 *arguments) {
  return addressOf(thread, thread->kernel.top);
}

static u64 release(Thread *thread, const u32 *arguments) {
  thread->kernel.top = onStack(thread, arguments[0], 0);
  return 0;
}

static u64 beginList(Thread *thread, const u32 *arguments) {
  Kernel *kernel = &thread->kernel;
  u64 address = ROUND_UP(addressOf(thread, kernel->top) + MOST_VECTOR_BYTES, MOST_VECTOR_BYTES);
  kernel->top = kernel->bottom + address / sizeof(u16);
  return address;
}

static u64 listQuarter(Thread *thread, const u32 *arguments) {
  u32 height = arguments[2], columns = arguments[3], width = columns == 0 ? 0 : 32 - __builtin_clz(columns);
  require(thread, height <= MOST_ROWS && (u32)__builtin_popcount(columns) <= height);
  const Square *squares = inBuffer(thread, arguments[0], width * height * sizeof(Square));
  const u32 *freeRows = inBuffer(thread, arguments[1], width * sizeof(u32));
  return addressOf(thread, thread->loops->listQuarter(&thread->kernel, squares, freeRows, height, columns));
}

static u64 addHalves(Thread *thread, const u32 *arguments) {
  u32 bytes = arguments[3] - arguments[2], allRows = arguments[4];
  const Span *left = (const Span *)onStack(thread, arguments[0], (allRows + 1ull) * sizeof(Span));
  const Span *right = (const Span *)onStack(thread, arguments[1], (allRows + 1ull) * sizeof(Span));
  const u32 *subsets = inBuffer(thread, arguments[2], bytes), *end = subsets + bytes / sizeof(u32);
  thread->loops->addHalves(&thread->kernel, left, right, subsets, end, allRows, arguments[5], arguments[6]);
  return addressOf(thread, thread->kernel.top);
}

static u64 setBins(Thread *thread, const u32 *arguments) {
  Kernel *kernel = &thread->kernel;
  require(thread, arguments[2] < 31);
  thread->binsAddress = arguments[0];
  kernel->fields = arguments[1];
  kernel->fieldBits = arguments[2];
  return 0;
}

static u64 join(Thread *thread, const u32 *arguments) {
  Kernel *kernel = &thread->kernel;
  u16 *ends[4];
  for (int i = 0; i < 4; i++) ends[i] = onStack(thread, arguments[i], 0);
  require(thread, ends[0] <= ends[1] && ends[2] <= ends[3] && arguments[4] <= MOST_LINES);
  kernel->weight = arguments[5];
  if (kernel->weight != 0)
    kernel->bins = inBuffer(thread, thread->binsAddress, (u64)kernel->fields * sizeof(u64) << kernel->fieldBits);
  return thread->loops->join(kernel, ends[0], ends[1], ends[2], ends[3], arguments[4]);
}

static u64 memoryBytes(Thread *thread, const u32 *arguments) {
  u64 bytes = sizeof(Thread);
  for (int i = 0; i < ALL_PLANES; i++) bytes += thread->planeBytes[i];
  return bytes;
}

#define METHOD(name) {#name, name, NULL}

static const Method METHODS[METHOD_COUNT] = {
    METHOD(useBuffer),  METHOD(reset),     METHOD(layPlanes),   METHOD(stackTop),
    METHOD(release),    METHOD(beginList), METHOD(listQuarter), METHOD(addHalves),
    METHOD(setBins), METHOD(join),      METHOD(memoryBytes),
};

static napi_value callMethod(napi_env env, napi_callback_info info) {
  size_t count = 0;
  const Method *method;
  napi_value values[MOST_ARGUMENTS], result;
  if (napi_get_cb_info(env, info, &count, NULL, NULL, (void **)&method) != napi_ok) return NULL;
  if (count > MOST_ARGUMENTS) count = MOST_ARGUMENTS;
  if (count > 0 && napi_get_cb_info(env, info, &(size_t){count}, values, NULL, NULL) != napi_ok) return NULL;
  u32 arguments[MOST_ARGUMENTS] = {0};
  for (size_t i = 0; i < count; i++) {
    bool flag = false;
    if (napi_get_value_uint32(env, values[i], arguments + i) == napi_ok) continue;
    napi_get_value_bool(env, values[i], &flag);
    arguments[i] = flag;
  }

  // A checkpoint may ask for the size of the memory, so one call can lie within another.
  Thread *thread = method->thread;
  sigjmp_buf exit, *outer = thread->exit;
  thread->exit = &exit;
  if (sigsetjmp(exit, 0) != 0) result = NULL;
  else napi_create_double(env, method->run(thread, arguments), &result);
  thread->exit = outer;
  return result;
}

/** A kernel lasts as long as its thread. */
static void freeThread(void *data) {
  Thread *thread = data;
  if (thread->host) napi_delete_reference(thread->env, thread->host);
  for (int i = 0; i < ALL_PLANES; i++)
    ASAN_UNPOISON_MEMORY_REGION(startOfPlane(thread, i - MOST_PAYLOAD_PLANES), thread->planeBytes[i]);
  if (thread->space != MAP_FAILED) munmap(thread->space, SPACE_BYTES);
  free(thread);
}

/** `open(host)` returns a kernel with the loops that it was exported for, or nothing if there is no address space. */
static napi_value openKernel(napi_env env, napi_callback_info info) {
  napi_value host, result, function;
  void *loops, *memory;
  if (napi_get_cb_info(env, info, &(size_t){1}, &host, NULL, &loops) != napi_ok) return NULL;
  if (posix_memalign(&memory, _Alignof(Thread), sizeof(Thread)) != 0) return NULL;
  Thread *thread = memset(memory, 0, sizeof(Thread));
  thread->env = env;
  thread->loops = loops;
  thread->space = mmap(NULL, SPACE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (thread->space == MAP_FAILED || napi_create_reference(env, host, 1, &thread->host) != napi_ok ||
      napi_create_object(env, &result) != napi_ok || napi_add_env_cleanup_hook(env, freeThread, thread) != napi_ok) {
    freeThread(thread);
    return NULL;
  }
#ifdef MADV_HUGEPAGE
  madvise(thread->space, SPACE_BYTES, MADV_HUGEPAGE);
#endif
  thread->kernel.bottom = (u16 *)(startOfPlane(thread, 0) + MOST_PAYLOAD_PLANES * SKEW_BYTES);
  thread->kernel.top = thread->kernel.usable = thread->kernel.bottom;

  memcpy(thread->methods, METHODS, sizeof METHODS);
  for (Method *method = thread->methods; method < thread->methods + METHOD_COUNT; method++) {
    method->thread = thread;
    if (napi_create_function(env, method->name, NAPI_AUTO_LENGTH, callMethod, method, &function) != napi_ok ||
        napi_set_named_property(env, result, method->name, function) != napi_ok)
      return NULL;
  }
  return result;
}

static void exportLoops(napi_env env, napi_value exports, const char *name, const Loops *loops) {
  napi_value open;
  if (napi_create_function(env, name, NAPI_AUTO_LENGTH, openKernel, (void *)loops, &open) == napi_ok)
    napi_set_named_property(env, exports, name, open);
}

#define HAS __builtin_cpu_supports

/** The compiler's tests also ask whether the operating system saves the wider registers. */
NAPI_MODULE_INIT() {
  bool hasAvx2 = HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt");
  bool hasAvx512 = hasAvx2 && HAS("avx512f") && HAS("avx512bw") && HAS("avx512vl") && HAS("avx512vbmi2") &&
                   HAS("avx512vpopcntdq") && HAS("avx512bitalg") && HAS("gfni");
  if (hasAvx2) exportLoops(env, exports, "avx2", &avx2);
  if (hasAvx512) exportLoops(env, exports, "avx512", &avx512);
  return exports;
}
