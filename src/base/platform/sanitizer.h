/* Defines UNDER_SANITIZER in a build whose memory accesses are checked. GCC and Clang each have their own test. */
#ifndef SHOVE_BASE_PLATFORM_SANITIZER_H
#define SHOVE_BASE_PLATFORM_SANITIZER_H

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define UNDER_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define UNDER_SANITIZER
#endif
#endif

#endif
