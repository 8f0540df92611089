#include <shove/script.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(NULL);
    const char *source = "function on_mail(key, value) self.mail.total = value * 2; print('heard', key) end";
    shove_id till = shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_SCENERY, .script_source = source));
    shove_scripts_start(world, NULL);
    shove_mail_send(world, till, "price", shove_mail_integer(21));
    shove_step(world);
    for (size_t i = shove_log_first(world); i < shove_log_count(world); i++)
        puts(shove_log_at(world, i)->text);
    const shove_mail *total = shove_mail_get(world, till, "total");
    int status = total && total->integer == 42 ? 0 : 1;
    shove_world_destroy(world);
    return status;
}
