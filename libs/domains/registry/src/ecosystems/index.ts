import { docker } from './docker/index.ts';
import type { Ecosystem } from './ecosystem.ts';
import { githubActions } from './github-actions/index.ts';
import { go } from './go/index.ts';
import { helm } from './helm/index.ts';
import { javaGradle } from './java-gradle/index.ts';
import { javaMaven } from './java-maven/index.ts';
import { npm } from './npm/index.ts';
import { nuget } from './nuget/index.ts';
import { python } from './python/index.ts';
import { rubygems } from './rubygems/index.ts';
import { rust } from './rust/index.ts';
import { swift } from './swift/index.ts';

export const ecosystems: readonly Ecosystem[] = [
  docker,
  githubActions,
  go,
  helm,
  javaGradle,
  javaMaven,
  npm,
  nuget,
  python,
  rubygems,
  rust,
  swift,
];
