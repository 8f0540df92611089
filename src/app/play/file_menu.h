/* Saving, opening, reloading, recovering and quitting, with the questions that keep them from losing work. */
#ifndef SHOVE_APP_PLAY_FILE_MENU_H
#define SHOVE_APP_PLAY_FILE_MENU_H

#include "app/play/play.h"

void file_menu_save(play *game);
void file_menu_save_as(play *game);
/* Of the group that the player points at. */
void file_menu_save_blueprint(play *game);
void file_menu_open(play *game);
/* `path` is for INTENT_OPEN. */
void file_menu_request(play *game, play_intent intent, const char *path);
/* Asks about the newest autosave that was left behind, if there is one. */
void file_menu_offer_recovery(play *game);

/* Answers the open prompt. */
void file_menu_reply(play *game, prompt_answer answer);

#endif
