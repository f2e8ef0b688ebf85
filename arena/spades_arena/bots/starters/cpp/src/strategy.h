#pragma once

#include "card.h"
#include "view.h"

// Asked before the cards are seen, and only under rules that offer it.
bool BlindNil(View& view);

// 0 is nil.
int Bid(View& view);

Card Play(View& view);
