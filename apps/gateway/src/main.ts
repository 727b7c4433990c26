#!/usr/bin/env node
import { runWithCodeCache } from './code-cache.ts';

runWithCodeCache(`${import.meta.dirname}/program.cjs`);
