/* Large arrays, which may grow and shed memory in place. */
#include "base/image.h"
#include "base/platform/platform.h"
#include "support/scene.h"

static void fill_to(const shove_allocator *allocator, index_array *array, uint32_t count) {
    while (array->count < count)
        assert_true(ARRAY_PUSH(allocator, *array, array->count * 7));
    assert_int_equal((uintptr_t)array->items % CACHE_LINE, 0);
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < array->count; i++)
        wrong += array->items[i] != i * 7;
    assert_int_equal(wrong, 0);
}

TEST(an_array_keeps_its_items_at_every_size_and_when_it_sheds) {
    const shove_allocator plain = {0};
    index_array array = {0};
    for (uint32_t count = 100; count < 3000000; count *= 3) {
        fill_to(&plain, &array, count);
        array.count -= count / 5;
        platform_trim(array.items, array.count * sizeof *array.items);
    }
    ARRAY_RELEASE(&plain, array);
}

TEST(a_block_that_an_image_has_stays_where_it_is) {
    memory_tracker memory;
    memory_image image = {0};
    tracker_start(&memory, &(shove_allocator){0});
    index_array arrays[3] = {{0}};
    for (uint32_t count = 10; count <= 100000; count *= 10)
        for (size_t i = 0; i < COUNT(arrays); i++)
            fill_to(&memory.allocator, &arrays[i], count);
    index_array before = arrays[1];
    assert_true(memory_image_take(&memory, &image));
    fill_to(&memory.allocator, &arrays[1], 500000);
    memory_image_restore(&memory, &image);
    arrays[1] = before;
    memory_image_release(&memory, &image);
    for (size_t i = 0; i < COUNT(arrays); i++) {
        fill_to(&memory.allocator, &arrays[i], 200000);
        ARRAY_RELEASE(&memory.allocator, arrays[i]);
    }
    assert_null(memory.first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_items_at_every_size_and_when_it_sheds),
        cmocka_unit_test(a_block_that_an_image_has_stays_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
